import { tableNameResolver } from '#shared/lineage/table-names.ts';
import type { Finding } from '#shared/model/finding.ts';
import type { Table } from '#shared/model/table.ts';
import { checkPlanning, type CheckContext } from '#shared/planning/checks.ts';
import { project } from '../state/index.ts';
import { plan } from './plan.svelte.ts';

const resolvers = new WeakMap<object, CheckContext['findByName']>();

const findByName: CheckContext['findByName'] = (name, from) => {
  const { outline } = project.lists.table;
  if (!resolvers.has(outline)) resolvers.set(outline, tableNameResolver([...outline]));
  return resolvers.get(outline)?.(name, from);
};

/** Reactive. */
export function planningProblems(table: Table): Finding[] {
  return plan.whenLoaded((model) => checkPlanning(table, { ...model, findByName })) ?? [];
}
