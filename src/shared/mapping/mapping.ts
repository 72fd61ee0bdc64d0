import type { Id } from '../model/id.ts';

export interface Mapping {
  id: Id;
  name: string;
}

export type MappingSummary = Pick<Mapping, 'id' | 'name'>;

export function summarizeMapping({ id, name }: Mapping): MappingSummary {
  return { id, name };
}
