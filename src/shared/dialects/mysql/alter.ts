import type { AlterRulesFor } from '../alter.ts';

export const mysqlAlter: AlterRulesFor = () => {
  throw new Error('Publishing to mysql is not available.');
};
