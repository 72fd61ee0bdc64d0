import type { Id } from '#shared/model/id.ts';
import type { Work } from '#shared/plan/work.ts';
import type { Setting } from './prepare.ts';

/** Marks what has reached production. In Basic mode that first snapshots the draft. Returns the tables' versions. */
export function putInProduction(
  { project, selection }: Setting,
  done: Work[],
  isComplete: boolean,
  remarks: string,
): { tableId: Id; number: number }[] {
  if (selection.environment !== 'prod') return [];
  const reached = [
    ...done.map(({ model, version }) => ({ table: model, version })),
    ...(isComplete ? selection.passedOver : []),
  ];
  const drafts = reached.filter(({ version }) => version === undefined).map(({ table }) => table);
  const made = new Map(project.submit(drafts, remarks).map(({ tableId, number }) => [tableId, number]));
  const older = reached.flatMap(({ table, version }) => {
    if (made.has(table.id)) return [];
    const versions = project.versions.list(table.id);
    return versions.find(({ number }) => number === version) ?? versions[0] ?? [];
  });
  project.putInProduction(older.filter(({ inProduction }) => !inProduction));
  return [...older, ...[...made].map(([tableId, number]) => ({ tableId, number }))];
}
