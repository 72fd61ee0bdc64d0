import { isNumber } from '../model/conversion.ts';
import type { DataType } from '../model/data-type.ts';
import { why } from './messages.ts';
import { Misfit } from './misfit.ts';

/** An array, map or struct whose plain values are still text, so that no number is rounded. */
export type Nested = null | string | Nested[] | Map<string, Nested>;

const deepest = 64;
const jsonToken = /\s*("[^"\\]*(?:\\[^][^"\\]*)*"|[[\]{}:,]|[^\s"[\]{}:,]+)/gy;
const arrayToken = /\s*("[^"\\]*(?:\\[^][^"\\]*)*"|[{},]|[^"{},]+)/gy;

function jsonString(token: string): string {
  try {
    return JSON.parse(token) as string;
  } catch {
    throw new Misfit(why.wrongShape);
  }
}

const syntaxes = {
  // Hive leaves numeric keys and NaN unquoted.
  json: { token: jsonToken, open: '[', close: ']', nothing: /^null$/, unquote: jsonString },
  postgres: {
    token: arrayToken,
    open: '{',
    close: '}',
    nothing: /^null$/i,
    unquote: (token: string) => token.slice(1, -1).replace(/\\([^])/g, '$1'),
  },
};

export function parseNested(text: string, type: DataType): Nested {
  const syntax = type.kind === 'array' && text.startsWith('{') ? syntaxes.postgres : syntaxes.json;
  const matches = [...text.trimEnd().matchAll(syntax.token)];
  let position = 0;

  const accept = (mark: string): boolean => matches[position]?.[1] === mark && ++position > 0;
  function expect(isTrue: boolean): asserts isTrue {
    if (!isTrue) throw new Misfit(why.wrongShape);
  }
  function list<Item>(close: string, item: () => Item): Item[] {
    const items = [];
    while (!accept(close)) {
      expect(items.length === 0 || accept(','));
      items.push(item());
    }
    return items;
  }
  function entry(depth: number): [string, Nested] {
    const key = value(depth);
    expect(typeof key === 'string' && accept(':'));
    return [key, value(depth)];
  }
  function value(depth: number): Nested {
    expect(depth <= deepest);
    if (accept(syntax.open)) return list(syntax.close, () => value(depth + 1));
    if (accept('{')) return new Map(list('}', () => entry(depth + 1)));
    const token = matches[position++]?.[1];
    expect(token !== undefined && ![',', '}', syntax.close].includes(token));
    return token.startsWith('"') ? syntax.unquote(token) : syntax.nothing.test(token) ? null : token;
  }

  const result = value(0);
  const last = matches[position - 1];
  expect(last !== undefined && last.index + last[0].length === text.trimEnd().length);
  return result;
}

/** How each shape is written, given its parts already written. */
export interface NestedWriter {
  nothing(type: DataType): string;
  plain(text: string, type: DataType, depth: number): string;
  array(items: string[], depth: number): string;
  map(entries: [key: string, value: string][], depth: number): string;
  struct(entries: [name: string, value: string][], depth: number): string;
}

/** Throws a `Misfit` where the value does not have the type's shape. */
export function writeNested(value: Nested, type: DataType, writer: NestedWriter, depth = 0): string {
  const part = (item: Nested, itemType: DataType, levels = 1): string =>
    writeNested(item, itemType, writer, depth + levels);
  if (value === null) return writer.nothing(type);
  if (type.kind === 'array' && Array.isArray(value)) {
    // A PostgreSQL array may have more dimensions than its type says.
    const typeOf = (item: Nested): DataType =>
      Array.isArray(item) && type.element.kind !== 'array' ? type : type.element;
    return writer.array(
      value.map((item) => part(item, typeOf(item))),
      depth,
    );
  }
  if (type.kind === 'map' && value instanceof Map) {
    return writer.map(
      [...value].map(([key, item]) => [part(key, type.key, 2), part(item, type.value, 2)]),
      depth,
    );
  }
  if (type.kind === 'struct' && value instanceof Map) {
    const given = new Map([...value].map(([name, item]) => [name.toLowerCase(), item]));
    const known = type.fields.filter(({ name }) => given.has(name.toLowerCase()));
    if (known.length < value.size) throw new Misfit(why.wrongShape);
    return writer.struct(
      type.fields.map(({ name, type }) => [name, part(given.get(name.toLowerCase()) ?? null, type)]),
      depth,
    );
  }
  if (typeof value !== 'string' || 'element' in type || 'key' in type || 'fields' in type)
    throw new Misfit(why.wrongShape);
  return writer.plain(value, type, depth);
}

const quoted = (text: string): string => (text.startsWith('"') ? text : JSON.stringify(text));

export const jsonWriter: NestedWriter = {
  nothing: () => 'null',
  plain(text, type) {
    if (type.kind === 'boolean') return String(/^(t|true|1)$/.test(text));
    const isBare = type.kind === 'json' || (isNumber(type) && /^-?\d/.test(text));
    return isBare ? text : JSON.stringify(text);
  },
  array: (items) => `[${items.join()}]`,
  map: (entries) => `{${entries.map(([key, value]) => `${quoted(key)}:${value}`).join()}}`,
  struct: (entries) => `{${entries.map(([name, value]) => `${JSON.stringify(name)}:${value}`).join()}}`,
};

export const postgresArrayWriter: NestedWriter = {
  ...jsonWriter,
  nothing: () => 'NULL',
  plain: (text) => `"${text.replace(/["\\]/g, '\\$&')}"`,
  array: (items) => `{${items.join()}}`,
};
