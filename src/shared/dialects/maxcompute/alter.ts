import type { AlterRulesFor } from '../alter.ts';

export const maxcomputeAlter: AlterRulesFor = () => {
  throw new Error('Publishing to maxcompute is not available.');
};
