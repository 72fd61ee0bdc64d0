import { namesOfColumns } from '#shared/model/table.ts';
import { formatType } from '#shared/model/type-text.ts';
import type { Project } from '../../project/project.ts';

/** The shape of `tables --json`. */
export function listTables(project: Project): object[] {
  const tables = project.documents.all('table');
  const byId = new Map(tables.map((table) => [table.id, table]));
  return tables.map((table) => ({
    name: table.name,
    schema: table.schema ?? null,
    kind: table.kind,
    comment: table.comment ?? null,
    columns: table.columns
      .map((column) => ({
        name: column.name,
        type: formatType(column.type),
        nullable: !column.notNull,
        comment: column.comment ?? null,
        partition: column.partition ?? false,
      }))
      .sort((one, other) => Number(one.partition) - Number(other.partition)),
    primaryKey: namesOfColumns(table, table.primaryKey),
    foreignKeys: table.foreignKeys.flatMap((key) => {
      const parent = byId.get(key.tableId);
      if (!parent) return [];
      return {
        columns: namesOfColumns(table, key.columnIds),
        table: parent.name,
        references: namesOfColumns(parent, key.referencedColumnIds),
      };
    }),
  }));
}
