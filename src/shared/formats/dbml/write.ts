import type { Writer } from '../format.ts';

export const writeDbml: Writer = () => {
  throw new Error('This format is not available yet.');
};
