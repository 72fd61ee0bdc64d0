import type { DialectId } from '#shared/dialects/ids.ts';
import type { PhysicalColumn, PhysicalTable } from '#shared/dialects/physical.ts';
import type { PublishType, ReferentialAction } from '#shared/model/table.ts';
import { separator } from './catalog.ts';

type Row<Name extends string> = Record<'relation' | 'name', string> & Partial<Record<Name, string | null>>;

type TableRow = Row<'schema' | 'kind' | 'comment' | 'persistence' | 'storage' | 'query' | 'partitioning'>;
type ColumnRow = Row<
  'number' | 'type' | 'required' | 'comment' | 'expression' | 'identity' | 'generated' | 'collation' | 'serial'
>;
type ConstraintRow = Row<
  'kind' | 'columns' | `referenced_${'schema' | 'table' | 'columns'}` | 'on_delete' | 'on_update' | 'condition'
>;
type IndexRow = Row<'is_unique' | 'method' | 'constraint_kind' | 'definition'>;

export interface CatalogRows {
  tables: (TableRow & Partial<Record<string, string | null>>)[];
  columns: ColumnRow[];
  constraints: ConstraintRow[];
  indexes: IndexRow[];
}

export const relationTypes: Partial<Record<string, PublishType>> = { v: 'view', m: 'materialized-view' };

const actions: Partial<Record<string, ReferentialAction>> = {
  r: 'restrict',
  c: 'cascade',
  n: 'set null',
  d: 'set default',
};

function readColumn(row: ColumnRow): PhysicalColumn {
  return { name: row.name, type: row.type ?? '', notNull: row.required === 't', comment: row.comment ?? undefined };
}

function addConstraint(table: PhysicalTable, row: ConstraintRow, columns: string[]): void {
  if (row.kind === 'p') table.primaryKey = { name: row.name, columns };
  else if (row.kind === 'c') table.checks.push({ name: row.name, condition: row.condition ?? '' });
  else {
    table.foreignKeys.push({
      name: row.name,
      columns,
      table: { schema: row.referenced_schema ?? undefined, name: row.referenced_table ?? '' },
      referencedColumns: row.referenced_columns?.split(separator) ?? [],
      onDelete: actions[row.on_delete ?? ''],
      onUpdate: actions[row.on_update ?? ''],
    });
  }
}

export function assembleTables(rows: CatalogRows, _dialect: DialectId): PhysicalTable[] {
  const columns = Map.groupBy(rows.columns, (row) => row.relation);
  const constraints = Map.groupBy(rows.constraints, (row) => row.relation);
  return rows.tables.map((row) => {
    const own = columns.get(row.relation) ?? [];
    const names = new Map(own.map((column) => [column.number, column.name]));
    const table: PhysicalTable = {
      schema: row.schema ?? undefined,
      name: row.name,
      type: relationTypes[row.kind ?? ''] ?? 'table',
      comment: row.comment ?? undefined,
      columns: own.map(readColumn),
      indexes: [],
      foreignKeys: [],
      checks: [],
      options: {},
      query: row.query?.trim().replace(/;$/, ''),
    };
    for (const constraint of constraints.get(row.relation) ?? []) {
      addConstraint(
        table,
        constraint,
        constraint.columns?.split(' ').flatMap((number) => names.get(number) ?? []) ?? [],
      );
    }
    return table;
  });
}
