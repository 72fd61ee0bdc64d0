import type { DialectId } from '#shared/dialects/ids.ts';
import { dialects } from '#shared/dialects/registry.ts';
import type { Choice } from '../ui/index.ts';

export const dialectChoices: Choice<DialectId>[] = Object.values(dialects).map(({ id, label }) => ({
  value: id,
  label,
}));
