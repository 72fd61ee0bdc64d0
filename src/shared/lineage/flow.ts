import type { Id } from '../model/id.ts';
import type { FindTable, Table } from '../model/table.ts';

export type FlowKind = 'query' | 'mirror' | 'computed' | 'mapping' | 'job';

export interface ColumnFlow {
  from: Id;
  /** Missing where the column gives no value, but joins, filters or groups the rows. */
  to?: Id;
}

/** Data moving from one table to another, or within one for a computed column. */
export interface Flow {
  kind: FlowKind;
  from: Id;
  to: Id;
  columns: ColumnFlow[];
}

/** A name in a table's query that matches no table of the model, or several. */
export interface UnknownSource {
  tableId: Id;
  name: string;
}

export interface LineageModel {
  findTable: FindTable;
  findByName(name: Pick<Table, 'schema' | 'name'>, from: Table): Table | undefined;
}

export interface LineageGraph {
  flows: Flow[];
  unknown: UnknownSource[];
  /** Tables that flows name and the model does not hold, such as foreign tables. */
  outside?: Table[];
}

export function mergeGraphs(graphs: LineageGraph[]): LineageGraph {
  return {
    flows: graphs.flatMap(({ flows }) => flows),
    unknown: graphs.flatMap(({ unknown }) => unknown),
    outside: graphs.flatMap(({ outside = [] }) => outside),
  };
}

/** Finds the graph's own tables as well as the model's. */
export function withOutside<Found>(
  { outside = [] }: Pick<LineageGraph, 'outside'>,
  find: (id: Id) => Found,
): (id: Id) => Table | Found {
  const own = new Map(outside.map((table) => [table.id, table]));
  return (id) => own.get(id) ?? find(id);
}
