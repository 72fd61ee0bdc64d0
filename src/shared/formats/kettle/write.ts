import type { Writer } from '../format.ts';

export const writeKettle: Writer = () => {
  throw new Error('This format is not available yet.');
};
