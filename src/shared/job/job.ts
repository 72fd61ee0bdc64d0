import type { Id } from '../model/id.ts';

export interface Job {
  id: Id;
  name: string;
}

export type JobSummary = Pick<Job, 'id' | 'name'>;

export function summarizeJob({ id, name }: Job): JobSummary {
  return { id, name };
}
