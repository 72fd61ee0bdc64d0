import { m } from './check-messages.ts';
import type { DataType } from './data-type.ts';
import type { Finding } from './finding.ts';
import type { Column, Table } from './table.ts';
import { formatType } from './type-text.ts';

const integerBits: Partial<Record<DataType['kind'], bigint>> = { tinyint: 8n, smallint: 16n, int: 32n, bigint: 64n };

export function isNumberLiteral(text: string): boolean {
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text);
}

export function literalFits(value: string, type: DataType): boolean {
  const bits = integerBits[type.kind];
  if (bits) {
    const digits = /^\+?(-?\d+)(\.0*)?$/.exec(value)?.[1];
    return digits !== undefined && BigInt.asIntN(Number(bits), BigInt(digits)) === BigInt(digits);
  }
  if (type.kind === 'decimal') return isNumberLiteral(value);
  if (type.kind === 'boolean') return /^(true|false|0|1)$/i.test(value);
  return (type.kind !== 'char' && type.kind !== 'varchar') || [...value].length <= type.length;
}

function* checkValues(column: Column): Generator<Finding> {
  const { id: itemId, name, type } = column;
  if (column.default?.kind === 'literal' && !literalFits(column.default.value, type)) {
    const text = m.badDefault(name, column.default.value || "''", formatType(type));
    yield { code: 'default-type', severity: 'warning', text, itemId, field: 'default' };
  }
  if (column.autoIncrement && !integerBits[type.kind] && type.kind !== 'decimal') {
    yield { code: 'auto-increment-type', severity: 'warning', text: m.autoIncrementType(name), itemId, field: 'type' };
  }
  if (column.partition && ['array', 'map', 'struct'].includes(type.kind)) {
    yield { code: 'partition-type', severity: 'error', text: m.nestedPartition(name), itemId, field: 'type' };
  }
}

export function* checkColumns({ columns, query }: Table): Generator<Finding> {
  if (columns.length === 0 && !query)
    yield { code: 'no-columns', severity: 'warning', text: m.noColumns, field: 'columns' };
  const [names, foldedNames] = [new Set<string>(), new Set<string>()];
  for (const [position, column] of columns.entries()) {
    const { name } = column;
    const place = { itemId: column.id, field: 'name' };
    if (!name.trim()) yield { code: 'column-name', severity: 'error', text: m.unnamedColumn(position + 1), ...place };
    else if (names.has(name))
      yield { code: 'duplicate-column', severity: 'error', text: m.duplicateColumn(name), ...place };
    else if (foldedNames.has(name.toLowerCase()))
      yield { code: 'column-case', severity: 'warning', text: m.columnCase(name), ...place };
    names.add(name);
    foldedNames.add(name.toLowerCase());
    yield* checkValues(column);
  }
}

export function* checkStreaming({ kind, streaming, columns }: Table): Generator<Finding> {
  if (kind !== 'streaming') return;
  if (!streaming?.connector)
    yield { code: 'no-connector', severity: 'warning', text: m.noConnector, field: 'connector' };
  if (!streaming?.watermark) return;
  const column = columns.find(({ id }) => id === streaming.watermark?.columnId);
  if (!column) return yield { code: 'watermark-column', severity: 'error', text: m.lostWatermark, field: 'watermark' };
  const { type } = column;
  const isEventTime = (type.kind === 'timestamp' || type.kind === 'timestamptz') && (type.precision ?? 6) <= 3;
  // Flink works out a computed column's type by itself.
  if (!isEventTime && !column.computed) {
    yield { code: 'watermark-type', severity: 'warning', text: m.watermarkType(column.name), field: 'watermark' };
  }
}
