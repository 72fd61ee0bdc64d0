import type { Finding } from './finding.ts';
import type { FindTable, Table } from './table.ts';

type TableCheck = (table: Table, findTable: FindTable) => Finding[];

const tableChecks: TableCheck[] = [];

export function checkTable(table: Table, findTable: FindTable): Finding[] {
  return tableChecks.flatMap((check) => check(table, findTable));
}

export function checkTables(tables: Table[]): Finding[] {
  const byId = new Map(tables.map((table) => [table.id, table]));
  return tables.flatMap((table) => checkTable(table, (id) => byId.get(id)));
}
