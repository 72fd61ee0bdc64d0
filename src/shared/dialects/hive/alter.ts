import type { AlterRulesFor } from '../alter.ts';

export const hiveAlter: AlterRulesFor = () => {
  throw new Error('Publishing to hive is not available.');
};
