import { integerRange, type IntegerRange } from '../dialects/alter-misfits.ts';
import { families } from '../dialects/families.ts';
import type { DialectId } from '../dialects/ids.ts';
import { fits } from '../dialects/names.ts';
import { conversion, isInteger, isNested, isNumber, isText, isTimestamp } from '../model/conversion.ts';
import type { DataType } from '../model/data-type.ts';
import type { Field } from './fields.ts';
import { why } from './messages.ts';
import { Misfit } from './misfit.ts';
import { jsonWriter, parseNested, postgresArrayWriter, writeNested } from './nested.ts';
import { fitDecimal, fitFloat, fitInteger } from './numbers.ts';
import { fitDate, fitTime, fitTimestamp } from './times.ts';

/** Gives the same value as the other type spells it, or throws a `Misfit`. */
export type Fit = (text: string) => string;

const usualPrecision = 6;
const anyText: Field = { name: '', type: { kind: 'string' } };
const booleans = new Map([
  ...['true', 't', '1', 'yes', 'y'].map((word) => [word, 'true'] as const),
  ...['false', 'f', '0', 'no', 'n'].map((word) => [word, 'false'] as const),
]);

const familyOf = ({ native }: Field): string | undefined => native && families[native.dialect];

export function hasSameNativeType(from: Field, to: Field): boolean {
  return from.native !== undefined && from.native.dialect === to.native?.dialect && from.native.type === to.native.type;
}

export function rangeOf({ type, native }: Field): IntegerRange | undefined {
  const own = native?.dialect === 'mysql' && /^\w+/.exec(native.type)?.[0];
  return (own ? integerRange(own, native.type.includes('unsigned')) : undefined) ?? integerRange(type.kind);
}

function booleanFit(to: Field): Fit {
  return (text) => {
    // MySQL's boolean is a small integer.
    if (to.native?.type === 'tinyint(1)' && /^-?\d+$/.test(text)) return text;
    const value = booleans.get(text.trim().toLowerCase());
    if (!value) throw new Misfit(why.notBoolean);
    return value;
  };
}

function finiteFit(from: Field, to: Field): Fit {
  const { type } = to;
  const range = rangeOf(to);
  if (range) return (text) => fitInteger(text, range);
  if (type.kind === 'decimal') return (text) => fitDecimal(text, type.precision, type.scale);
  // MySQL's float(m,d) rounds like a decimal.
  const [, precision, scale] = /\((\d+),(\d+)\)/.exec(to.native?.type ?? '') ?? [];
  if (precision) return (text) => fitDecimal(text, Number(precision), Number(scale));
  if (from.type.kind === type.kind || from.type.kind === 'float') return (text) => text;
  return (text) => fitFloat(text, type.kind === 'float' ? 'float' : 'double');
}

function numberFit(from: Field, to: Field): Fit {
  const fit = finiteFit(from, to);
  if (from.type.kind === 'boolean')
    return (text) => fit(text === 'true' || text === 't' ? '1' : text === 'false' || text === 'f' ? '0' : text);
  const family = familyOf(to);
  const holdsNaN = !isInteger(to.type) && (to.type.kind === 'decimal' ? family === 'postgres' : family !== 'mysql');
  return (text) => {
    if (!/^(NaN|-?Infinity)$/.test(text)) return fit(text);
    if (!holdsNaN) throw new Misfit(why.outOfRange);
    return text;
  };
}

function textFit(from: Field, to: Field): Fit | undefined {
  const { type } = to;
  const source = from.type;
  const spelled: Fit | undefined = isNested(source)
    ? (text) => (source.kind === 'array' ? writeNested(parseNested(text, source), source, jsonWriter) : text)
    : undefined;
  if (!('length' in type)) return spelled;
  return (given) => {
    let text = spelled?.(given) ?? given;
    if (source.kind === 'char' && text.length > type.length) text = text.replace(/(?<! ) +$/, '');
    if (text.length > type.length && !fits(text, { most: type.length, unit: 'characters' }))
      throw new Misfit(why.tooLong);
    // Trailing spaces would be taken for padding.
    if (type.kind === 'char' && source.kind !== 'char' && text.endsWith(' ') && text.length < type.length)
      throw new Misfit(why.changed);
    return text;
  };
}

/** MySQL keeps a JSON number as a 64-bit integer or else as a double. */
function mysqlJsonFit(spelled: Fit | undefined): Fit {
  return (given) => {
    const text = spelled?.(given) ?? given;
    for (const [, number] of text.matchAll(/"[^"\\]*(?:\\[^][^"\\]*)*"|(-?\d[\d.eE+-]{15,})/g)) {
      const isWhole =
        number && /^-?\d{1,20}$/.test(number) && BigInt(number) >= -(2n ** 63n) && BigInt(number) < 2n ** 64n;
      if (number && !isWhole) fitFloat(number, 'double');
    }
    return text;
  };
}

function timeFit(from: Field, to: Field): Fit {
  const { type } = to;
  const precision = ('precision' in type ? type.precision : undefined) ?? usualPrecision;
  if (type.kind === 'time') return (text) => fitTime(text, precision);
  const family = familyOf(to);
  // The other engines' sessions are put in UTC instead.
  const zone = type.kind === 'timestamptz' && (family ?? 'postgres') === 'postgres' ? '+00' : '';
  const keepsInfinity = family === 'postgres' && !isText(from.type);
  return (text) => {
    if (keepsInfinity && text.endsWith('infinity')) return text;
    return type.kind === 'date' ? fitDate(text) : fitTimestamp(text, precision) + zone;
  };
}

function nestedFit(to: Field, dialect: DialectId | undefined): Fit {
  const writer = familyOf(to) === 'postgres' ? postgresArrayWriter : jsonWriter;
  const fitsByType = new Map<DataType, Fit | undefined>();
  function plain(text: string, type: DataType, depth: number): string {
    if (!fitsByType.has(type)) {
      const precise = dialect === 'hive' && isTimestamp(type) ? ({ ...type, precision: 9 } as DataType) : type;
      fitsByType.set(type, fitter(anyText, { name: '', type: precise, native: dialect && { dialect, type: '' } }));
    }
    return writer.plain(fitsByType.get(type)?.(text) ?? text, type, depth);
  }
  return (text) => writeNested(parseNested(text, to.type), to.type, { ...writer, plain });
}

/** Whether PostgreSQL takes the text as it is, and refuses by itself what it cannot keep. */
function goesAsItIs(from: Field, to: Field): boolean {
  if (hasSameNativeType(from, to)) return true;
  if (!from.native || conversion(from.type, to.type) === 'lossy') return false;
  if (isNested(from.type)) return familyOf(from) === 'postgres';
  return from.type.kind === to.type.kind || (isNumber(from.type) && isNumber(to.type));
}

/** Whether every engine spells these values alike, and the target has room for all of them. */
function alwaysFits(from: Field, to: Field): boolean {
  if (!from.native) return false;
  if (from.type.kind === 'varchar') return to.type.kind === 'varchar' && from.type.length <= to.type.length;
  const [held, room] = [rangeOf(from), rangeOf(to)];
  return isInteger(from.type) && !!held && !!room && held.least >= room.least && held.most <= room.most;
}

/** What makes one field's values into another's, or nothing where they need neither a check nor a change. */
export function fitter(from: Field, to: Field): Fit | undefined {
  const { type } = to;
  if (alwaysFits(from, to) || (familyOf(to) === 'postgres' && goesAsItIs(from, to))) return undefined;
  if (type.kind === 'json' && familyOf(to) === 'mysql') return mysqlJsonFit(textFit(from, to));
  if (isText(type) || type.kind === 'json') return textFit(from, to);
  if (isNumber(type)) return numberFit(from, to);
  if (isNested(type)) return nestedFit(to, to.native?.dialect);
  if (isTimestamp(type) || type.kind === 'date' || type.kind === 'time') return timeFit(from, to);
  if (type.kind === 'boolean') return booleanFit(to);
  if (type.kind !== 'binary' || from.type.kind === 'binary') return undefined;
  return (text) => {
    if (!/^\\x[\da-f]*$/i.test(text) || text.length % 2) throw new Misfit(why.notBytes);
    return text;
  };
}
