import type { Reader } from '../format.ts';

export const readCsv: Reader = () => {
  throw new Error('This format is not available yet.');
};
