import type { Reader } from '../format.ts';

export const readKettle: Reader = () => {
  throw new Error('This format is not available yet.');
};
