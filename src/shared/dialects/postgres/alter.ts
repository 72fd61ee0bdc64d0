import type { AlterRulesFor } from '../alter.ts';

export const postgresAlter: AlterRulesFor = () => {
  throw new Error('Publishing to postgres is not available.');
};
