import type { Id } from '../model/id.ts';
import type { FindTable, Table } from '../model/table.ts';

export type FlowKind = 'query' | 'mirror' | 'computed';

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
  /** At least the tables that have a query, an association or a computed column. */
  derivedTables: Table[];
  findTable: FindTable;
  findByName(name: Pick<Table, 'schema' | 'name'>, from: Table): Table | undefined;
}

export interface LineageGraph {
  flows: Flow[];
  unknown: UnknownSource[];
}

/** One way in which the model says that data moves. */
export type FlowSource = (model: LineageModel) => Partial<LineageGraph>[];
