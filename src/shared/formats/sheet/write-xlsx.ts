import type { Writer } from '../format.ts';

export const writeXlsx: Writer = () => {
  throw new Error('This format is not available yet.');
};
