import type { Reader } from '../format.ts';

export const readPdmaner: Reader = () => {
  throw new Error('This format is not available yet.');
};
