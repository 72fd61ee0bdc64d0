import type { Table } from './table.ts';

interface Named {
  name: string;
  formerNames?: string[];
}

function remember<Item extends Named>(before: Named | undefined, after: Item): Item {
  if (!before || (before.name === after.name && before.formerNames === after.formerNames)) return after;
  const names = new Set([...(before.formerNames ?? []), ...(after.formerNames ?? []), before.name]);
  names.delete(after.name);
  names.delete('');
  const { formerNames, ...rest } = after;
  return (names.size > 0 ? { ...rest, formerNames: [...names] } : rest) as Item;
}

/** An id remembers its names, so that a rename is recognised on a database with no baseline. */
export function withFormerNames(before: Table, after: Table): Table {
  const oldColumns = new Map(before.columns.map((column) => [column.id, column]));
  return {
    ...remember(before, after),
    columns: after.columns.map((column) => remember(oldColumns.get(column.id), column)),
  };
}
