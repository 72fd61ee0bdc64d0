import type { Table } from '#shared/model/table.ts';
import { describeTable, type Part, type Wording } from './describe.ts';
import { m } from './messages.ts';

export interface Difference extends Omit<Part, 'properties'> {
  change: 'added' | 'removed' | 'changed';
  properties: { label: string; before?: string; after?: string }[];
}

/** The order of the columns that both have, so that adding or removing one is no reordering. */
function sharedOrder(table: Table, other: Table | undefined, wording: Wording): string {
  const shared = new Set(other?.columns.map(({ id }) => id));
  return table.columns.flatMap(({ id }) => (shared.has(id) ? wording.name(id) : [])).join(', ');
}

function differenceOf(before: Part | undefined, after: Part | undefined, nameLabel: string): Difference[] {
  const { id, sort, name } = (after ?? before) as Part;
  const change = before && after ? 'changed' : after ? 'added' : 'removed';
  const labels = new Set([...(after?.properties.keys() ?? []), ...(before?.properties.keys() ?? [])]);
  if (change !== 'changed') labels.delete(nameLabel);
  const properties = [...labels]
    .map((label) => ({ label, before: before?.properties.get(label), after: after?.properties.get(label) }))
    .filter((property) => property.before !== property.after);
  return change === 'changed' && properties.length === 0 ? [] : [{ id, sort, name, change, properties }];
}

/** Matches by id, so a renamed column is one change and not a removal and an addition. */
export function compareTables(before: Table | undefined, after: Table, wording: Wording): Difference[] {
  const byId = (parts: Part[]): Map<string, Part> => new Map(parts.map((part) => [part.id, part]));
  const oldParts = byId(before ? describeTable(before, sharedOrder(before, after, wording), wording) : []);
  const newParts = byId(describeTable(after, sharedOrder(after, before, wording), wording));
  const ids = new Set([...newParts.keys(), ...oldParts.keys()]);
  return [...ids].flatMap((id) => differenceOf(oldParts.get(id), newParts.get(id), wording.t(m.name)));
}
