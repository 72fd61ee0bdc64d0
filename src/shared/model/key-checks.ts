import { m } from './check-messages.ts';
import type { Finding } from './finding.ts';
import type { Id } from './id.ts';
import { findColumn, type FindTable, type ForeignKey, type Table } from './table.ts';
import { formatType } from './type-text.ts';

const labelOf = ({ name }: { name?: string }, position: number): string => name ?? `#${position + 1}`;

export function isKey({ primaryKey, indexes }: Table, columnIds: Id[]): boolean {
  const keys = [
    primaryKey,
    ...indexes.filter((index) => index.unique).map((index) => index.parts.map((part) => part.columnId)),
  ];
  return keys.some((key) => key.length === columnIds.length && columnIds.every((id) => key.includes(id)));
}

function* checkForeignKey(table: Table, key: ForeignKey, label: string, parent: Table | undefined): Generator<Finding> {
  const place = { itemId: key.id, field: 'foreignKeys' };
  if (!parent) return yield { code: 'foreign-key-table', severity: 'error', text: m.lostParent(label), ...place };
  const pairs = key.columnIds.flatMap((id, position) => {
    const [own, referenced] = [findColumn(table, id), findColumn(parent, key.referencedColumnIds[position])];
    return own && referenced ? [{ own, referenced }] : [];
  });
  if (pairs.length === 0 || pairs.length < Math.max(key.columnIds.length, key.referencedColumnIds.length)) {
    return yield {
      code: 'foreign-key-columns',
      severity: 'error',
      text: m.incompleteForeignKey(label, parent.name),
      ...place,
    };
  }
  for (const { own, referenced } of pairs.filter((pair) => pair.own.type.kind !== pair.referenced.type.kind)) {
    const text = m.foreignKeyType(
      own.name,
      formatType(own.type),
      `${parent.name}.${referenced.name}`,
      formatType(referenced.type),
    );
    yield { code: 'foreign-key-type', severity: 'warning', text, itemId: own.id, field: 'type' };
  }
  if (!isKey(parent, key.referencedColumnIds)) {
    yield {
      code: 'foreign-key-not-unique',
      severity: 'warning',
      text: m.foreignKeyNotUnique(label, parent.name),
      ...place,
    };
  }
}

export function* checkKeys(table: Table, findTable: FindTable): Generator<Finding> {
  if (!table.primaryKey.every((id) => findColumn(table, id))) {
    yield { code: 'primary-key-columns', severity: 'error', text: m.lostKeyColumn, field: 'primaryKey' };
  }
  for (const [position, index] of table.indexes.entries()) {
    const place = { itemId: index.id, field: 'indexes' };
    if (index.parts.length === 0 || !index.parts.every((part) => part.expression || findColumn(table, part.columnId))) {
      yield { code: 'index-columns', severity: 'error', text: m.incompleteIndex(labelOf(index, position)), ...place };
    }
    if (index.name && table.indexes.findIndex((other) => other.name === index.name) < position) {
      yield { code: 'duplicate-index', severity: 'error', text: m.duplicateIndex(index.name), ...place };
    }
  }
  for (const [position, key] of table.foreignKeys.entries()) {
    yield* checkForeignKey(
      table,
      key,
      labelOf(key, position),
      key.tableId === table.id ? table : findTable(key.tableId),
    );
  }
  for (const [position, check] of table.checks.entries()) {
    if (check.condition.sql.trim()) continue;
    yield {
      code: 'empty-check',
      severity: 'error',
      text: m.emptyCheck(labelOf(check, position)),
      itemId: check.id,
      field: 'checks',
    };
  }
}
