import type { DetailLevel, Diagram } from '../model/diagram.ts';
import type { Id } from '../model/id.ts';
import { qualifiedName, type Column, type FindTable, type Table } from '../model/table.ts';
import { formatType } from '../model/type-text.ts';
import { cardinality, uniqueKeys } from './relationship.ts';
import { cardFace, type Card, type CardFace, type CardRow, type Scene } from './scene.ts';
import { routeWire, type Wire } from './wire.ts';

export type Look = Pick<Diagram, 'detail' | 'displayNames'>;

/** Past this many, a card shows its keys, the first of its other columns, and a count of the rest. */
export const maxRows = 60;

function badgesOf(table: Table): Map<Id, string> {
  const badges = new Map<Id, string>();
  for (const id of uniqueKeys(table).flat()) badges.set(id, 'UK');
  for (const key of table.foreignKeys) for (const id of key.columnIds) badges.set(id, 'FK');
  for (const id of table.primaryKey) badges.set(id, badges.get(id) === 'FK' ? 'PF' : 'PK');
  return badges;
}

function shownColumns({ columns }: Table, badges: Map<Id, string>, detail: DetailLevel): Column[] {
  if (detail === 'names') return [];
  let spare = detail === 'keys' ? 0 : maxRows - badges.size;
  return columns.filter(({ id }) => badges.has(id) || spare-- > 0);
}

export function columnRow(column: Column, badge?: string, displayNames = false): CardRow {
  const description = column.displayName || column.comment;
  const [name, hint] = displayNames && description ? [description, column.name] : [column.name, description];
  return { id: column.id, name, type: formatType(column.type), badge, hint };
}

export function tableFace(table: Table, { detail, displayNames }: Look): CardFace {
  const badges = badgesOf(table);
  const rows = shownColumns(table, badges, detail).map((column) =>
    columnRow(column, badges.get(column.id), displayNames),
  );
  const leftOut = table.columns.length - rows.length;
  if (detail === 'all' && leftOut > 0) rows.push({ id: '', name: `… +${leftOut}`, type: '', muted: true });
  const subtitle = table.displayName || table.comment;
  return cardFace({ id: table.id, kind: table.kind, title: qualifiedName(table), subtitle, rows });
}

/** Tables are immutable, so a face is good for as long as its table is. */
export function faceCache(look: Look): (table: Table) => CardFace {
  const faces = new WeakMap<Table, CardFace>();
  return (table) => {
    const face = faces.get(table) ?? tableFace(table, look);
    faces.set(table, face);
    return face;
  };
}

/** A copied table may share its keys' ids with the original, so a wire is named by both. */
export function keyWireId(tableId: Id, keyId: Id): string {
  return `${tableId}/${keyId}`;
}

function keyWires(table: Table, cards: Map<Id, Card>, obstacles: Card[]): Wire[] {
  const child = cards.get(table.id);
  return table.foreignKeys.flatMap((key) => {
    const parent = cards.get(key.tableId);
    if (!child || !parent) return [];
    const marks = cardinality(table, key);
    return routeWire(
      keyWireId(table.id, key.id),
      { card: parent, rowId: key.referencedColumnIds[0], mark: marks.parent },
      { card: child, rowId: key.columnIds[0], mark: marks.child },
      obstacles,
    );
  });
}

/** Tables that no longer exist are passed over, and so are keys to tables that are not on the diagram. */
export function diagramScene(diagram: Diagram, findTable: FindTable, faceOf = faceCache(diagram)): Scene {
  const cards = new Map<Id, Card>();
  const tables: Table[] = [];
  for (const { id, x, y } of diagram.nodes) {
    const table = findTable(id);
    if (!table || cards.has(id)) continue;
    tables.push(table);
    cards.set(id, { ...faceOf(table), x, y });
  }
  const all = [...cards.values()];
  const wires = tables.flatMap((table) => keyWires(table, cards, all));
  return { cards: all, wires, groups: diagram.groups, notes: diagram.notes };
}
