import type { AlterRulesFor } from '../alter.ts';

export const hologresAlter: AlterRulesFor = () => {
  throw new Error('Publishing to hologres is not available.');
};
