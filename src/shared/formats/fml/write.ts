import type { Writer } from '../format.ts';

export const writeFml: Writer = () => {
  throw new Error('This format is not available yet.');
};
