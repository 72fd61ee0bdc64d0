import { conversion, isInteger, isNested, isNumber, isText, isTimestamp } from '../../model/conversion.ts';
import type { DataType, StructField } from '../../model/data-type.ts';
import type { ChangeOf } from '../../plan/change.ts';
import type { Dialect } from '../dialect.ts';

const integerBits: Partial<Record<DataType['kind'], bigint>> = { tinyint: 7n, smallint: 15n, int: 31n };
/** A timestamp as text, with nanoseconds. */
const timestampWidth = 29;

const spell = (type: DataType, dialect: Dialect): string => dialect.typeOf({ name: '', type }).sql;

function fieldNamed(fields: StructField[], name: string): StructField | undefined {
  return fields.find((field) => field.name.toLowerCase() === name.toLowerCase());
}

function namedStruct(fields: StructField[], values: string[], dialect: Dialect): string {
  return `named_struct(${fields.map(({ name }, index) => `${dialect.quoteText(name.toLowerCase())}, ${values[index]}`).join(', ')})`;
}

function sample(type: DataType, dialect: Dialect): string {
  if (type.kind === 'array') return `array(${sample(type.element, dialect)})`;
  if (type.kind === 'map') return `map(${sample(type.key, dialect)}, ${sample(type.value, dialect)})`;
  if (type.kind !== 'struct') return `CAST(NULL AS ${spell(type, dialect)})`;
  return namedStruct(
    type.fields,
    type.fields.map((field) => sample(field.type, dialect)),
    dialect,
  );
}

/** Hive casts to no nested type, but an index past the end of an array is a NULL of the element's type. */
export function typedNull(type: DataType, dialect: Dialect): string {
  if (dialect.id === 'spark') return 'NULL';
  return isNested(type) ? `array(${sample(type, dialect)})[1]` : sample(type, dialect);
}

function canCast(from: DataType, to: DataType): boolean {
  if (isText(from) || isText(to)) return true;
  const countsAsNumber = (type: DataType): boolean => isNumber(type) || type.kind === 'boolean';
  const isTime = (type: DataType): boolean => isTimestamp(type) || type.kind === 'date';
  return (countsAsNumber(from) && countsAsNumber(to)) || (isTime(from) && isTime(to));
}

function convertPlain(value: string, from: DataType, to: DataType, dialect: Dialect): string | undefined {
  if (!canCast(from, to)) return undefined;
  // Spark's cast does not cut the text, and its insert then refuses it.
  if ('length' in to && dialect.id === 'spark') return `substr(CAST(${value} AS string), 1, ${to.length})`;
  // Hive takes any text that is not empty for true.
  if (to.kind === 'boolean' && isText(from)) {
    return `CASE WHEN lower(${value}) IN ('true', '1') THEN true WHEN lower(${value}) IN ('false', '0') THEN false END`;
  }
  const cast = `CAST(${value} AS ${spell(to, dialect)})`;
  const bits = integerBits[to.kind] ?? 63n;
  if (!isInteger(to) || !isNumber(from) || conversion(from, to) !== 'lossy') return cast;
  // A number that does not fit would wrap around to another.
  return `CASE WHEN ${value} BETWEEN ${-(2n ** bits) + (bits === 63n ? 1n : 0n)} AND ${2n ** bits - 1n} THEN ${cast} END`;
}

/** An expression for a value under another type, where the engine has one. Struct fields go by name. */
export function convert(value: string, from: DataType, to: DataType, dialect: Dialect): string | undefined {
  if (spell(from, dialect) === spell(to, dialect)) return value;
  if (from.kind === 'struct' && to.kind === 'struct') {
    const values = to.fields.map(({ name, type }) => {
      const old = fieldNamed(from.fields, name);
      return old
        ? convert(`${value}.${dialect.quoteName(old.name)}`, old.type, type, dialect)
        : typedNull(type, dialect);
    });
    if (!values.every((each) => each !== undefined)) return undefined;
    return `CASE WHEN ${value} IS NOT NULL THEN ${namedStruct(to.fields, values, dialect)} END`;
  }
  if (!isNested(from) && !isNested(to)) return convertPlain(value, from, to, dialect);
  if (dialect.id !== 'spark') return undefined;
  if (from.kind === 'array' && to.kind === 'array') {
    const element = convert('e', from.element, to.element, dialect);
    return element && `transform(${value}, e -> ${element})`;
  }
  if (from.kind !== 'map' || to.kind !== 'map') return undefined;
  const [key, item] = [convert('k', from.key, to.key, dialect), convert('v', from.value, to.value, dialect)];
  return key && item && `transform_values(transform_keys(${value}, (k, v) -> ${key}), (k, v) -> ${item})`;
}

function survives(from: DataType, to: DataType): boolean {
  if (from.kind === 'array' && to.kind === 'array') return survives(from.element, to.element);
  if (from.kind === 'map' && to.kind === 'map') return survives(from.key, to.key) && survives(from.value, to.value);
  if (from.kind === 'struct' && to.kind === 'struct') {
    return from.fields.every((field) => {
      const kept = fieldNamed(to.fields, field.name);
      return kept !== undefined && survives(field.type, kept.type);
    });
  }
  if (isTimestamp(from) && 'length' in to) return to.length >= timestampWidth;
  return conversion(from, to) !== 'lossy';
}

export function typesOf({ before, after }: ChangeOf<'alterColumn'>, dialect: Dialect): [DataType, DataType] {
  return [dialect.readType(before.type).type, dialect.readType(after.type).type];
}

export function keepsValues(change: ChangeOf<'alterColumn'>, dialect: Dialect): boolean {
  return survives(...typesOf(change, dialect));
}

/** The rows whose value would not come back if it were converted and converted back. */
export function misfits(change: ChangeOf<'alterColumn'>, dialect: Dialect): string | undefined {
  const [from, to] = typesOf(change, dialect);
  if (isNested(from) || isNested(to)) return undefined;
  const column = dialect.quoteName(change.before.name);
  const there = convert(column, from, to, dialect);
  const back = there && convert(there, to, from, dialect);
  return back && `${column} IS NOT NULL AND NOT coalesce(${back} = ${column}, false)`;
}
