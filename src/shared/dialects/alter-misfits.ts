import { isNumber, isText } from '../model/conversion.ts';
import type { DataType } from '../model/data-type.ts';

export interface IntegerRange {
  least: bigint;
  most: bigint;
}

const integerBits: Partial<Record<string, number>> = { tinyint: 8, smallint: 16, mediumint: 24, int: 32, bigint: 64 };

export function integerRange(name: string, unsigned = false): IntegerRange | undefined {
  const bits = integerBits[name];
  if (bits === undefined) return undefined;
  const half = 2n ** BigInt(bits - 1);
  return unsigned ? { least: 0n, most: 2n * half - 1n } : { least: -half, most: half - 1n };
}

/** A column as SQL: as text, and as a number that can be rounded to so many places. */
export interface Readings {
  text: string;
  number: string;
}

/** The condition on rows whose text is too long, or whose number is too large or too fine, for the new type. */
export function sizeMisfits(
  { text, number }: Readings,
  from: DataType,
  to: DataType,
  range = integerRange(to.kind),
): string | undefined {
  if (isText(to) && 'length' in to) return from.kind === 'binary' ? undefined : `char_length(${text}) > ${to.length}`;
  if (!isNumber(from)) return undefined;
  if (range) return `${number} NOT BETWEEN ${range.least} AND ${range.most} OR ${number} <> round(${number})`;
  if (to.kind !== 'decimal' || to.precision === undefined) return undefined;
  const scale = to.scale ?? 0;
  return `abs(${number}) >= 1${'0'.repeat(Math.max(0, to.precision - scale))} OR ${number} <> round(${number}, ${scale})`;
}
