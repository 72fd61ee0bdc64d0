import type { Reader } from '../format.ts';

export const readXlsx: Reader = () => {
  throw new Error('This format is not available yet.');
};
