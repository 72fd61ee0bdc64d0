import type { Fit } from '#shared/copy/fit.ts';
import type { Pair } from '#shared/copy/match.ts';
import { why } from '#shared/copy/messages.ts';
import { Misfit } from '#shared/copy/misfit.ts';
import { layoutOf } from '#shared/dialects/hive/alter-storage.ts';
import type { PhysicalTable } from '#shared/dialects/physical.ts';
import { isNested, isText, isTimestamp } from '#shared/model/conversion.ts';
import type { Text } from '#shared/text.ts';
import type { Engine } from './driver.ts';

/** Text that a column's type allows but its storage would change. The pattern reads the same in JavaScript and Java. */
export interface StorageLimit {
  pattern: string;
  reason: Text;
}

const emptyText: StorageLimit = { pattern: '^(?![\\s\\S])', reason: why.empty };
/** ORC reads the last second of 1969 back a second later, and has no days where the Gregorian calendar began. */
const orcGaps: StorageLimit = {
  pattern: '^1969-12-31 23:59:59\\.0{0,2}[1-9]|^1582-10-(0[5-9]|1[0-4])',
  reason: why.changed,
};
const codeOf = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Hive also takes a delimiter as the number of its byte. */
function delimiter(option: string | undefined, usual: string): string {
  return option && /^-?\d+$/.test(option) ? String.fromCharCode(Number(option) & 0xff) : option?.[0] || usual;
}

function delimitedLimit({ options }: PhysicalTable, { to }: Pair): StorageLimit {
  const marks = /^sequencefile$/i.test(options.format ?? '') ? [] : ['\n', '\r'];
  if (!options.escapeCharacter) {
    marks.push(delimiter(options.fieldDelimiter, '\x01'));
    if (isNested(to.type))
      marks.push(delimiter(options.collectionDelimiter, '\x02'), delimiter(options.mapKeyDelimiter, '\x03'));
  }
  const nullText = [...(options.nullText ?? '\\N')].map(codeOf).join('');
  return { pattern: [...marks.map(codeOf), `^${nullText}(?![\\s\\S])`].join('|'), reason: why.splits };
}

export function storageLimit({ session, dialect }: Engine, table: PhysicalTable, pair: Pair): StorageLimit | undefined {
  const { type } = pair.to;
  const isOracleMode = dialect.id === 'dws' && session.server.traits?.compatibility === 'ORA';
  if (isText(type) && (isOracleMode || pair.column.partition)) return emptyText;
  if (pair.column.partition || (dialect.id !== 'hive' && dialect.id !== 'spark')) return undefined;
  const layout = layoutOf(table.options);
  const keepsMilliseconds = layout === 'avro' || (table.options.using && ['csv', 'json'].includes(layout));
  if (isTimestamp(type) && keepsMilliseconds) return { pattern: '\\.\\d{3}0*[1-9]', reason: why.rounded };

  if ((isTimestamp(type) || type.kind === 'date') && layout === 'orc') return orcGaps;
  if (!isText(type) && !isNested(type)) return undefined;
  if (layout === 'csv') return { pattern: `[\\n\\r\\\\]|^\\s|\\s$|${emptyText.pattern}`, reason: why.splits };
  return layout === 'delimited' ? delimitedLimit(table, pair) : undefined;
}

export function limitCheck({ pattern, reason }: StorageLimit): Fit {
  const refused = new RegExp(pattern);
  return (text) => {
    if (refused.test(text)) throw new Misfit(reason);
    return text;
  };
}
