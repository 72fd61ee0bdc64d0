import type { Id } from '../model/id.ts';
import type { ForeignKey, Table } from '../model/table.ts';

export interface Cardinality {
  /** How many rows of the referenced table one row has. */
  parent: 'one' | 'zero-or-one';
  /** How many rows may share one referenced row. */
  child: 'zero-or-one' | 'zero-or-many';
}

/** The primary key and each unique index over plain columns. */
export function uniqueKeys(table: Table): Id[][] {
  const indexes = table.indexes
    .filter(({ unique, parts }) => unique && parts.every((part) => part.columnId))
    .map(({ parts }) => parts.flatMap((part) => part.columnId ?? []));
  return [table.primaryKey, ...indexes].filter((key) => key.length > 0);
}

export function areUnique(table: Table, columnIds: Id[]): boolean {
  return uniqueKeys(table).some((key) => key.every((id) => columnIds.includes(id)));
}

export function isRequired(table: Table, columnId: Id): boolean {
  return table.primaryKey.includes(columnId) || table.columns.some(({ id, notNull }) => id === columnId && notNull);
}

export function cardinality(child: Table, key: ForeignKey): Cardinality {
  return {
    parent: key.columnIds.every((id) => isRequired(child, id)) ? 'one' : 'zero-or-one',
    child: areUnique(child, key.columnIds) ? 'zero-or-one' : 'zero-or-many',
  };
}
