import type { DialectId } from '../dialects/ids.ts';
import { FormworkError } from '../errors.ts';
import type { Format, Reader } from './format.ts';
import { m } from './messages.ts';

const sqlReader = async (): Promise<Reader> => (await import('./ddl/read-sql.ts')).readSql;

function sqlFormat(id: DialectId, label: string): Format {
  const writer: Format['writer'] = async () => (await import('./ddl/write-script.ts')).scriptWriter(id);
  return { id, label, extensions: ['sql', 'hql', 'ddl'], reader: sqlReader, writer };
}

export const formats: Format[] = [
  sqlFormat('hive', 'Hive'),
  sqlFormat('spark', 'Spark SQL / DLI'),
  sqlFormat('maxcompute', 'MaxCompute'),
  sqlFormat('hologres', 'Hologres'),
  sqlFormat('mysql', 'MySQL'),
  sqlFormat('postgres', 'PostgreSQL'),
  sqlFormat('dws', 'GaussDB(DWS)'),
  sqlFormat('flink', 'Flink SQL'),
  { id: 'svg', label: 'SVG', extensions: ['svg'], writer: async () => (await import('./svg.ts')).writeSvg },
];

export function formatsWith<Side extends 'reader' | 'writer'>(side: Side): (Format & Required<Pick<Format, Side>>)[] {
  return formats.filter((format): format is Format & Required<Pick<Format, Side>> => format[side] !== undefined);
}

export function findFormat<Side extends 'reader' | 'writer'>(
  id: string,
  side: Side,
): Format & Required<Pick<Format, Side>> {
  const known = formatsWith(side);
  const found = known.find((format) => format.id === id.toLowerCase());
  if (!found)
    throw new FormworkError(
      'unknown-format',
      m.unknownFormat(
        id,
        known.map((format) => format.id),
      ),
    );
  return found;
}

/** The reader of the chosen format, or else of the file's extension. Any other file is tried as SQL. */
export function readerFor(fileName: string, formatId: string | undefined): Promise<Reader> {
  const matches = (format: Format): boolean =>
    format.extensions.some((ending) => fileName.toLowerCase().endsWith(`.${ending}`));
  const format = formatId ? findFormat(formatId, 'reader') : formatsWith('reader').find(matches);
  return (format?.reader ?? sqlReader)();
}
