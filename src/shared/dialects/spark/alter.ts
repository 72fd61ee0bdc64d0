import type { AlterRulesFor } from '../alter.ts';

export const sparkAlter: AlterRulesFor = () => {
  throw new Error('Publishing to spark is not available.');
};
