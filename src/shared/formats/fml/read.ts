import type { Reader } from '../format.ts';

export const readFml: Reader = () => {
  throw new Error('This format is not available yet.');
};
