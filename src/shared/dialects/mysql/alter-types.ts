import { conversion, isText } from '../../model/conversion.ts';
import type { ChangeOf } from '../../plan/change.ts';
import { tokenize } from '../../sql/tokenizer.ts';
import { integerRange, sizeMisfits, type IntegerRange } from '../alter-misfits.ts';
import { dialects } from '../registry.ts';

type ColumnChange = Pick<ChangeOf<'alterColumn'>, 'before' | 'after'>;

const { mysql } = dialects;
const largeBytes: Partial<Record<string, number>> = {
  tiny: 2 ** 8 - 1,
  '': 2 ** 16 - 1,
  medium: 2 ** 24 - 1,
  long: 2 ** 32 - 1,
};

function baseName(type: string): string {
  return /^\w*/.exec(type)?.[0] ?? '';
}

function rangeOf(type: string): IntegerRange | undefined {
  return integerRange(baseName(type), type.includes('unsigned'));
}

/** The most bytes that a value of a text or binary type takes. */
function bytesOf(type: string): number | undefined {
  const [, size, family, length] = /^(tiny|medium|long|var)?(text|blob|char|binary)(?:\((\d+)\))?$/.exec(type) ?? [];
  if (length) return Number(length) * (family === 'char' ? 4 : 1);
  return family ? largeBytes[size ?? ''] : undefined;
}

function membersOf(type: string): string[] {
  return tokenize(type, mysql.lexis).flatMap(({ kind, value }) => (kind === 'string' ? value : []));
}

export function keepsValues({ before, after }: ColumnChange): boolean | undefined {
  if (before.type === after.type) return true;
  const [from, to] = [mysql.readType(before.type).type, mysql.readType(after.type).type];
  const [held, room] = [rangeOf(before.type), rangeOf(after.type)];
  if (held && room) return held.least >= room.least && held.most <= room.most;
  if (/^(enum|set)\(/.test(after.type)) {
    return (
      baseName(before.type) === baseName(after.type) &&
      membersOf(before.type).every((member) => membersOf(after.type).includes(member))
    );
  }
  if (/^enum\(/.test(before.type) && to.kind === 'varchar')
    return membersOf(before.type).every((member) => [...member].length <= to.length);
  if (/(text|blob)$|^varbinary/.test(after.type)) {
    const bytes = bytesOf(before.type);
    if (bytes !== undefined) return isText(from) === isText(to) && bytes <= (bytesOf(after.type) ?? 0);
    return (
      isText(to) &&
      (after.type === 'longtext' || from.kind !== 'json') &&
      after.type !== 'tinytext' &&
      from.kind !== 'binary'
    );
  }
  if (/^decimal.* unsigned/.test(after.type))
    return before.type.includes('unsigned') && conversion(from, to) !== 'lossy';
  return undefined;
}

export function misfits({ before, after }: ColumnChange): string | undefined {
  const name = mysql.quoteName(before.name);
  const [from, to] = [mysql.readType(before.type).type, mysql.readType(after.type).type];
  if (after.type.startsWith('enum(')) return `${name} NOT IN ${after.type.slice('enum'.length)}`;
  if (/(text|blob)$|^varbinary/.test(after.type))
    return isText(from) === isText(to) ? `length(${name}) > ${bytesOf(after.type)}` : undefined;
  if (/^decimal.* unsigned/.test(after.type)) return undefined;
  if (from.kind === 'timestamp' && to.kind === 'date') return `${name} <> date(${name})`;
  return sizeMisfits({ text: name, number: name }, from, to, rangeOf(after.type));
}

/** The length to cut a column's text to. A strict session refuses to do that by itself. */
export function cutLength({ before, after }: ColumnChange): number | undefined {
  const [from, to] = [mysql.readType(before.type).type, mysql.readType(after.type).type];
  const isShorter =
    isText(from) &&
    /char\(/.test(after.type) &&
    !/^(enum|set)\(/.test(before.type) &&
    'length' in to &&
    !('length' in from && from.length <= to.length);
  return isShorter ? to.length : undefined;
}

/** Numbers must agree in size and sign; the length of text may differ. */
export function canReference(type: string, referenced: string): boolean {
  return (
    (rangeOf(type) ?? rangeOf(referenced)) === undefined ||
    type.replace(/\(\d+\)/, '') === referenced.replace(/\(\d+\)/, '')
  );
}
