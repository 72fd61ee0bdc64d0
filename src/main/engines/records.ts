import type { RowSet } from './session.ts';

/** The rows of one of our own queries, by column name. The caller knows which columns it asked for. */
export function records<Row = Record<string, string | null>>({ columns, rows }: RowSet): Row[] {
  return rows.map((row) => {
    const record: Record<string, string | null | undefined> = {};
    columns.forEach((name, index) => (record[name] = row[index]));
    return record as Row;
  });
}
