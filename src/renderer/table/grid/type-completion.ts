import { formatType, parseType } from '#shared/model/type-text.ts';

const commonTypes = [
  'string',
  'varchar(64)',
  'bigint',
  'int',
  'decimal(18,2)',
  'date',
  'timestamp',
  'timestamp(3)',
  'timestamptz',
  'boolean',
  'double',
  'float',
  'smallint',
  'tinyint',
  'char(1)',
  'time',
  'binary',
  'json',
  'uuid',
  'interval',
  'array<string>',
  'map<string,string>',
  'struct<name:string>',
];

/** Completes the last type in the text, so it works inside `array<…>` too. */
export function completeType(text: string): string[] {
  const [, before = '', typed = ''] = /^(.*[<,:]\s*)?([^<,:]*)$/s.exec(text) ?? [];
  const depth = before.split('<').length - before.split('>').length;
  if (before && (depth <= 0 || !typed)) return [];
  return commonTypes
    .filter((type) => type.startsWith(typed.trim().toLowerCase()))
    .map((type) => before + type + '>'.repeat(depth));
}

/** `time` is, though `timestamp` begins with it; `dec` is not, though SQL accepts it. */
export function isSpelledOut(text: string): boolean {
  try {
    return formatType(parseType(text)) === text.trim().toLowerCase();
  } catch {
    return false;
  }
}
