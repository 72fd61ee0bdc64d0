import type { OptionDescriptor } from '../dialects/dialect.ts';
import type { DialectId, PerDialect } from '../dialects/ids.ts';
import { dialects } from '../dialects/registry.ts';
import { spellName } from '../dialects/spell-name.ts';
import { tokenize } from '../sql/tokenizer.ts';
import type { DataType } from './data-type.ts';
import type { Id } from './id.ts';
import type { Column, Options, SqlText, Table } from './table.ts';

/** An engine's own spelling described the old type, so it goes. */
export function withType(column: Column, type: DataType): Column {
  return { ...column, type, nativeTypes: undefined };
}

/** Folded old names, each with its new one. */
type Renames = Map<string, string>;

function renameInSql(sql: string, renames: Renames, dialectId: DialectId | undefined): string {
  const dialect = dialectId && dialects[dialectId];
  const tokens = tokenize(sql, dialect?.lexis);
  return tokens.reduceRight((text, token, position) => {
    const isName = (token.kind === 'word' || token.kind === 'quoted') && tokens[position + 1]?.key !== '(';
    const name = isName ? renames.get(token.value.toLowerCase()) : undefined;
    if (!name) return text;
    const spelled = token.kind === 'word' ? spellName(name, dialectId) : (dialect ?? dialects.postgres).quoteName(name);
    return text.slice(0, token.start) + spelled + text.slice(token.end);
  }, sql);
}

/** In a list such as `a:asc,b DESC`, each item begins with a column. */
function renameInList(list: string, renames: Renames): string {
  return list.replace(/(?<=^|,\s*)[^,:\s]+/g, (name) => renames.get(name.toLowerCase()) ?? name);
}

function renameInOptions(
  all: PerDialect<Options> | undefined,
  level: 'table' | 'index',
  renames: Renames,
): PerDialect<Options> | undefined {
  function rename(id: DialectId, options: Options, { key, input }: OptionDescriptor): Options {
    const value = options[key];
    if (value === undefined || (input !== 'sql' && input !== 'columns')) return options;
    return { ...options, [key]: input === 'sql' ? renameInSql(value, renames, id) : renameInList(value, renames) };
  }
  const entries = Object.entries(all ?? {}) as [DialectId, Options][];
  return (
    all &&
    Object.fromEntries(
      entries.map(([id, options]) => [
        id,
        dialects[id].options[level].reduce((sofar, option) => rename(id, sofar, option), options),
      ]),
    )
  );
}

/** Keys and links hold ids. Expressions and engine options spell names, and are rewritten here. */
export function followRenames(before: Table, after: Table): Table {
  const names = new Map(after.columns.map(({ id, name }) => [id, name]));
  const renames: Renames = new Map();
  for (const { id, name } of before.columns) {
    const newName = names.get(id);
    if (name && newName && newName !== name) renames.set(name.toLowerCase(), newName);
  }
  if (renames.size === 0) return after;
  const text = (written: SqlText): SqlText => ({ ...written, sql: renameInSql(written.sql, renames, written.dialect) });
  const watermark = after.streaming?.watermark;
  return {
    ...after,
    columns: after.columns.map((column) => (column.computed ? { ...column, computed: text(column.computed) } : column)),
    checks: after.checks.map((check) => ({ ...check, condition: text(check.condition) })),
    indexes: after.indexes.map((index) => ({
      ...index,
      parts: index.parts.map((part) =>
        part.expression ? { ...part, expression: renameInSql(part.expression, renames, undefined) } : part,
      ),
      options: renameInOptions(index.options, 'index', renames),
    })),
    options: renameInOptions(after.options, 'table', renames),
    streaming: watermark?.expression
      ? {
          ...after.streaming,
          watermark: { ...watermark, expression: renameInSql(watermark.expression, renames, 'flink') },
        }
      : after.streaming,
  };
}

/** A unique index or a foreign key means something else with a column less, so it goes whole. */
export function withoutColumns(table: Table, ids: ReadonlySet<Id>): Table {
  const stays = (id: Id | undefined): boolean => id === undefined || !ids.has(id);
  const { streaming } = table;
  return {
    ...table,
    columns: table.columns.filter(({ id }) => stays(id)),
    primaryKey: table.primaryKey.filter(stays),
    indexes: table.indexes.filter((index) => index.parts.every((part) => stays(part.columnId))),
    foreignKeys: table.foreignKeys.filter((key) => key.columnIds.every(stays)),
    streaming: stays(streaming?.watermark?.columnId) ? streaming : { ...streaming, watermark: undefined },
  };
}

/** Moves columns, in their present order, to just before the one at `position`. */
export function moveColumns(table: Table, ids: ReadonlySet<Id>, position: number): Table {
  const others = (columns: Column[]): Column[] => columns.filter(({ id }) => !ids.has(id));
  const moving = table.columns.filter(({ id }) => ids.has(id));
  return {
    ...table,
    columns: [...others(table.columns.slice(0, position)), ...moving, ...others(table.columns.slice(position))],
  };
}

export function withPartitionsLast(table: Table): Table {
  return {
    ...table,
    columns: table.columns.toSorted((one, other) => Number(one.partition ?? false) - Number(other.partition ?? false)),
  };
}
