export const plainTypeKinds = [
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'string',
  'binary',
  'date',
  'interval',
  'json',
  'uuid',
] as const;

/** `timestamp` is a wall-clock reading with no zone; `timestamptz` is an instant. */
export const timeTypeKinds = ['time', 'timestamp', 'timestamptz'] as const;

export interface StructField {
  name: string;
  type: DataType;
  comment?: string;
}

/** The engine-neutral type of a column. Integers are signed, and lengths count characters. */
export type DataType =
  | { kind: (typeof plainTypeKinds)[number] }
  | { kind: 'decimal'; precision?: number; scale?: number }
  | { kind: 'char' | 'varchar'; length: number }
  | { kind: (typeof timeTypeKinds)[number]; precision?: number }
  | { kind: 'array'; element: DataType }
  | { kind: 'map'; key: DataType; value: DataType }
  | { kind: 'struct'; fields: StructField[] };
