import { dialects } from '#shared/dialects/registry.ts';
import { FormworkError } from '#shared/errors.ts';
import { withType } from '#shared/model/column-edits.ts';
import type { Column, ColumnDefault } from '#shared/model/table.ts';
import { formatType, parseType } from '#shared/model/type-text.ts';
import type { Text } from '#shared/text.ts';
import { m } from '../messages.ts';

/** A column as the grid sees it. */
export interface Row {
  column: Column;
  isKey: boolean;
}

/** One of the grid's own columns. Every cell is read and written as text, so typing and pasting are the same. */
export interface GridField {
  key: string;
  label: Text;
  /** Other headings that a pasted sheet may give it. */
  synonyms: RegExp;
  look: 'code' | 'words' | 'flag';
  width: string;
  read(row: Row): string;
  /** Throws a `FormworkError` if the text makes no sense here. */
  write(row: Row, text: string): Row;
}

export const checked = 'Y';

function parseFlag(text: string): boolean {
  if (/^(y|yes|true|1|x|pk|pri|not null|是|[✓✔√])$/i.test(text.trim())) return true;
  if (/^(n|no|false|0|-|null|否|×|)$/i.test(text.trim())) return false;
  throw new FormworkError('not-a-flag', m.notAFlag(text));
}

function formatDefault(value: ColumnDefault | undefined): string {
  if (value?.kind !== 'literal') return value?.kind === 'now' ? 'CURRENT_TIMESTAMP' : (value?.sql ?? '');
  return /^(-?\d+(\.\d+)?|true|false)$/.test(value.value) ? value.value : `'${value.value.replaceAll("'", "''")}'`;
}

/** Quotes are optional around words; brackets, or a keyword such as CURRENT_DATE, make an expression. */
function parseDefault(text: string): ColumnDefault | undefined {
  const read = text ? dialects.postgres.readDefault(text) : undefined;
  if (read?.kind !== 'sql') return read;
  return /\(.*\)|^current_\w+$/is.test(text) ? { kind: 'sql', sql: text } : { kind: 'literal', value: text };
}

const set = (row: Row, fields: Partial<Column>): Row => ({ ...row, column: { ...row.column, ...fields } });

function flag(
  isSet: (row: Row) => boolean | undefined,
  change: (row: Row, on: boolean) => Row,
): Pick<GridField, 'look' | 'read' | 'write'> {
  return {
    look: 'flag',
    read: (row) => (isSet(row) ? checked : ''),
    write: (row, text) => change(row, parseFlag(text)),
  };
}

export const gridFields: GridField[] = [
  {
    key: 'name',
    label: m.name,
    synonyms: /^((column|field)( ?name)?|code|字段(名称?|编码|英文名)?|列名|英文名)$/,
    look: 'code',
    width: 'minmax(150px, 3fr)',
    read: ({ column }) => column.name,
    write: (row, text) => set(row, { name: text.trim() }),
  },
  {
    key: 'type',
    label: m.type,
    synonyms: /^((data|column|field) ?type|(数据|字段)类型)$/,
    look: 'code',
    width: 'minmax(130px, 2.4fr)',
    read: ({ column }) => formatType(column.type),
    write: (row, text) => (text.trim() ? { ...row, column: withType(row.column, parseType(text)) } : row),
  },
  {
    key: 'comment',
    label: m.comment,
    synonyms: /^(comments?|remarks?|notes?|(字段)?(注释|说明|备注|描述))$/,
    look: 'words',
    width: 'minmax(130px, 4fr)',
    read: ({ column }) => column.comment ?? '',
    write: (row, text) => set(row, { comment: text || undefined }),
  },
  {
    key: 'key',
    label: m.key,
    synonyms: /^(primary( key)?|pk|是否主键)$/,
    width: '42px',
    ...flag(
      (row) => row.isKey,
      (row, isKey) => ({ ...(isKey ? set(row, { notNull: true }) : row), isKey }),
    ),
  },
  {
    key: 'notNull',
    label: m.notNull,
    synonyms: /^(required|mandatory|(是否)?(非空|必填))$/,
    width: '58px',
    ...flag(
      (row) => row.column.notNull,
      (row, on) => set(row, { notNull: on || undefined }),
    ),
  },
  {
    key: 'partition',
    label: m.partition,
    synonyms: /^(partition (key|column)|(是否)?分区(字段|键)?)$/,
    width: '62px',
    ...flag(
      (row) => row.column.partition,
      (row, on) => set(row, { partition: on || undefined }),
    ),
  },
  {
    key: 'default',
    label: m.default,
    synonyms: /^(default value|缺省值)$/,
    look: 'code',
    width: 'minmax(80px, 1.6fr)',
    read: ({ column }) => formatDefault(column.default),
    write: (row, text) => set(row, { default: parseDefault(text.trim()) }),
  },
  {
    key: 'displayName',
    label: m.displayName,
    synonyms: /^(label|alias|(字段)?中文名称?|显示名称|别名)$/,
    look: 'words',
    width: 'minmax(90px, 1.6fr)',
    read: ({ column }) => column.displayName ?? '',
    write: (row, text) => set(row, { displayName: text.trim() || undefined }),
  },
];
