import type { DataType } from '../model/data-type.ts';
import type { Finding } from '../model/finding.ts';
import type { Column, FindTable, PublishType, Table } from '../model/table.ts';
import type { DialectId } from './ids.ts';
import type { PhysicalName, PhysicalTable } from './physical.ts';

export interface RealizeContext {
  findTable: FindTable;
  /** Where a table lands. By default, under the model's own schema and name. */
  place?: (table: Table) => PhysicalName;
  /** By default, the table's own `publishAs`. */
  type?: PublishType;
}

export interface Dialect {
  readonly id: DialectId;
  readonly label: string;
  quoteName(name: string): string;
  quoteText(text: string): string;
  qualify(name: PhysicalName): string;
  /** The column's type in canonical spelling, with a finding for each thing it would lose. */
  typeOf(column: Pick<Column, 'name' | 'type' | 'nativeTypes'>): { sql: string; findings: Finding[] };
  /** Any spelling of one of this engine's types, as a neutral type and in canonical spelling. */
  readType(sql: string): { type: DataType; canonical: string };
  /** What a model table becomes here, with a finding for each thing that is lost, cut or refused. */
  realize(table: Table, context: RealizeContext): { table: PhysicalTable; findings: Finding[] };
  /** Statements, without their closing semicolon, that create a table or view with its comments and indexes. */
  create(table: PhysicalTable): string[];
}
