import type { Reader } from '../format.ts';

export const readDbml: Reader = () => {
  throw new Error('This format is not available yet.');
};
