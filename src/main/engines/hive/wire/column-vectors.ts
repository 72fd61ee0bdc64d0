import type { ColumnVector, Vector } from './protocol.ts';

export type Row = (string | null)[];

function texts<Value>({ values, nulls }: Vector<Value>, text: (value: Value) => string): Row {
  return values.map((value, row) => ((nulls[row >> 3] ?? 0) & (1 << (row & 7)) ? null : text(value)));
}

/** Decimals, times and nested values arrive as the server's text; the rest is written out without loss. */
function columnTexts(column: ColumnVector): Row {
  if (column.stringVal) return texts(column.stringVal, (text) => text);
  if (column.i64Val) return texts(column.i64Val, ({ buffer, offset }) => buffer.readBigInt64BE(offset).toString());
  if (column.binaryVal) return texts(column.binaryVal, (bytes) => `\\x${bytes.toString('hex')}`);
  if (column.doubleVal) return texts(column.doubleVal, (value) => (Object.is(value, -0) ? '-0' : String(value)));
  const vector = column.boolVal ?? column.byteVal ?? column.i16Val ?? column.i32Val;
  return vector ? texts<boolean | number>(vector, String) : [];
}

export function rowsOf(vectors: ColumnVector[]): Row[] {
  const columns = vectors.map(columnTexts);
  return (columns[0] ?? []).map((_, row) => columns.map((column) => column[row] ?? null));
}
