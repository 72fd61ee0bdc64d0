import type { Writer } from '../format.ts';

export const writeCsv: Writer = () => {
  throw new Error('This format is not available yet.');
};
