import type { Writer } from '../format.ts';

export const writeXlsxDictionary: Writer = () => {
  throw new Error('This format is not available yet.');
};
