import type { RunSummary } from '#shared/run/record.ts';
import { formatTime, t } from '../state/index.ts';
import { m } from './messages.ts';

export function factsOf({ author, startedAt, finishedAt, parameters }: RunSummary): string {
  const took = finishedAt ? [t(m.seconds((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000))] : [];
  const given = Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  return [formatTime(startedAt), ...took, author, ...given].join(' · ');
}
