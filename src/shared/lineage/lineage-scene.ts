import { columnRow } from '../diagram/er-scene.ts';
import type { Layout } from '../diagram/layout.ts';
import { cardFace, type Card, type CardFace, type Scene } from '../diagram/scene.ts';
import { routeWire, type Wire } from '../diagram/wire.ts';
import type { Id } from '../model/id.ts';
import { qualifiedName, type Table } from '../model/table.ts';
import type { ColumnFlow, Flow, LineageGraph, UnknownSource } from './flow.ts';

/** A summary will do where no columns are shown. */
export type ShownTable = Pick<Table, 'id' | 'kind' | 'schema' | 'name' | 'displayName'> & Partial<Table>;

export interface LineagePicture {
  graph: LineageGraph;
  findTable: (id: Id) => ShownTable | undefined;
  /** This table shows all its columns. The others show only those that take part. */
  subjectId?: Id;
  /** Goes under the name of a source that is not in the model. */
  unknownLabel: string;
  layout?: Layout;
  /** Rows to highlight, by {@link rowKey}. */
  marked?: ReadonlySet<string>;
}

export function rowKey(tableId: Id, columnId: Id): string {
  return `${tableId}/${columnId}`;
}

function wireId({ from, to }: Pick<Flow, 'from' | 'to'>, link?: ColumnFlow): string {
  return `${rowKey(from, link?.from ?? '')}>${rowKey(to, link?.to ?? '')}`;
}

function unknownFlow({ name, tableId }: UnknownSource): Flow {
  return { kind: 'query', from: `?${name.toLowerCase()}`, to: tableId, columns: [] };
}

function idsOf(flow: Flow): string[] {
  const links = flow.columns.flatMap((link) => [
    wireId(flow, link),
    rowKey(flow.from, link.from),
    rowKey(flow.to, link.to ?? ''),
  ]);
  return [flow.from, flow.to, wireId(flow), ...links];
}

/** The cards, rows and wires that a trace passes through. */
export function traceIds({ flows, unknown }: LineageGraph): Set<string> {
  return new Set([...flows, ...unknown.map(unknownFlow)].flatMap(idsOf));
}

function facesOf({ graph, findTable, subjectId, unknownLabel, marked }: LineagePicture): CardFace[] {
  const taking = traceIds(graph);
  const tableIds = new Set([...(subjectId ? [subjectId] : []), ...graph.flows.flatMap(({ from, to }) => [from, to])]);
  for (const { tableId } of graph.unknown) tableIds.add(tableId);
  const tables = [...tableIds].flatMap((id) => findTable(id) ?? []);
  const known = tables.map((table) => {
    const { id, kind, columns = [] } = table;
    const rows = columns
      .filter((column) => id === subjectId || taking.has(rowKey(id, column.id)))
      .map((column) => ({ ...columnRow(column), marked: marked?.has(rowKey(id, column.id)) }));
    return cardFace({ id, kind, title: qualifiedName(table), subtitle: table.displayName || table.comment, rows });
  });
  const outside = graph.unknown.map((source) =>
    cardFace({ id: unknownFlow(source).from, kind: 'source', title: source.name, subtitle: unknownLabel, rows: [] }),
  );
  return [...known, ...outside];
}

/** Solid wires carry values. Dashed ones run from a column that only chooses rows to the table's header. */
export function lineageScene(picture: LineagePicture): Scene {
  const { graph, layout } = picture;
  const cards = new Map<string, Card>();
  for (const face of facesOf(picture)) {
    const { x = 0, y = 0 } = layout?.get(face.id) ?? {};
    cards.set(face.id, { ...face, x, y });
  }
  const all = [...cards.values()];
  const wires = new Map<string, Wire>();
  for (const flow of [...graph.flows, ...graph.unknown.map(unknownFlow)]) {
    const [source, target] = [cards.get(flow.from), cards.get(flow.to)];
    if (!source || !target) continue;
    for (const link of flow.columns.length > 0 ? flow.columns : [undefined]) {
      const id = wireId(flow, link);
      const from = { card: source, rowId: link?.from, mark: 'none' } as const;
      const wire = routeWire(id, from, { card: target, rowId: link?.to, mark: 'arrow' }, all);
      wires.set(id, { ...wire, dashed: link && !link.to });
    }
  }
  return { cards: all, wires: [...wires.values()], groups: [], notes: [] };
}
