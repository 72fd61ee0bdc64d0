import type { AlterRulesFor } from '../alter.ts';

export const dwsAlter: AlterRulesFor = () => {
  throw new Error('Publishing to dws is not available.');
};
