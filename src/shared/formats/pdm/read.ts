import type { Reader } from '../format.ts';

export const readPdm: Reader = () => {
  throw new Error('This format is not available yet.');
};
