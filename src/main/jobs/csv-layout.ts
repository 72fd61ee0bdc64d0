import { named, type Row } from '#shared/copy/fields.ts';
import { FormworkError } from '#shared/errors.ts';
import type { JobNode } from '#shared/job/job.ts';
import { repeatedName } from '#shared/job/select.ts';
import { CsvParser, type CsvRecord } from './csv-records.ts';
import { m } from './messages.ts';

export interface CsvLayout {
  delimiter: string;
  /** The header's line, or the last one before the rows. */
  lastSkipped: number;
  /** Of the header or the first row, leaving out empty cells at a header's end. */
  width: number;
  /** The fields that are read, and where each is in a row. */
  columns: { name: string; index: number }[];
  /** Written as `a, b, c`: the space belongs to the separator. */
  spaced: boolean;
  /** Every cell is quoted, so `""` is the only way that the file has to say NULL. */
  allQuoted: boolean;
}

type Settings = Pick<JobNode<'csv-input'>, 'delimiter' | 'header' | 'fields' | 'raw'>;

const usualDelimiters = [',', ';', '\t', '|'];
const separatorLine = /^"?sep=(.)"?[\r\n]/i;

const filledCells = (cells: Row): number => cells.filter((cell) => cell?.trim()).length;
const headings = (cells: Row): { name: string; index: number }[] =>
  cells.flatMap((cell, index) => (cell?.trim() ? { name: cell.trim(), index } : []));

export function givenDelimiter({ delimiter }: Pick<Settings, 'delimiter'>): string | undefined {
  return delimiter === '\\t' ? '\t' : delimiter || undefined;
}

interface Reading {
  delimiter: string;
  records: CsvRecord[];
  /** The commonest number of cells, and how many records have it. */
  width: number;
  agreeing: number;
  failure?: Error;
}

function readWith(delimiter: string, opening: string, isWhole: boolean, file: string, raw?: boolean): Reading {
  const records: CsvRecord[] = [];
  let failure;
  try {
    for (const record of new CsvParser(delimiter, file, raw).read(opening, isWhole))
      if (filledCells(record.cells) > 0 && !(record.line === 1 && separatorLine.test(opening))) records.push(record);
  } catch (error) {
    failure = error as Error;
  }
  const split = records.filter(({ cells }) => cells.length > 1);
  const [commonest = []] = [...Map.groupBy(split, ({ cells }) => cells.length).values()].sort(
    (a, b) => b.length - a.length,
  );
  return { delimiter, records, width: commonest[0]?.cells.length ?? 1, agreeing: commonest.length, failure };
}

/** Title lines have one cell, above rows that have several. */
function firstRecord({ records, agreeing }: Reading, hasHeader: boolean): CsvRecord | undefined {
  const hasColumns = agreeing * 2 >= records.length;
  const isTitle = ({ cells }: CsvRecord): boolean => filledCells(cells) === 1;
  if (!hasHeader || !hasColumns) return records[0];
  return records.find((record) => !isTitle(record)) ?? records[0];
}

/** Finds the separator and the header in the opening of a file. */
export function csvLayout(opening: string, isWhole: boolean, settings: Settings, file: string): CsvLayout {
  const { header, fields } = settings;
  const known = givenDelimiter(settings) ?? separatorLine.exec(opening)?.[1];
  // A separator that splits the first line beats one that only happens to lie in the values.
  const score = (reading: Reading): number => {
    const first = firstRecord(reading, header);
    const isSound =
      first?.cells.length === reading.width && !(header && first.cells.some((cell) => /^\d/.test(cell ?? '')));
    return reading.agreeing * (isSound ? 2 : 1);
  };
  const readings = (known ? [known] : usualDelimiters)
    .map((delimiter) => readWith(delimiter, opening, isWhole, file, settings.raw))
    .sort((a, b) => score(b) - score(a) || b.width - a.width);

  const namesAll = ({ cells }: CsvRecord): boolean => {
    const names = headings(cells);
    return fields.every(({ name }) => named(names, name));
  };
  const byName = header && fields.length > 0;
  const reading = (byName && readings.find(({ records }) => records.some(namesAll))) || (readings[0] as Reading);
  const first = (byName && reading.records.find(namesAll)) || firstRecord(reading, header);
  // An empty file may be a failed export, and would empty a table that it replaces.
  if (!first) throw reading.failure ?? new FormworkError('bad-csv', m.emptyFile(file));
  const { cells, line } = first;
  const { delimiter } = reading;

  const found = header ? headings(cells) : cells.map((_, index) => ({ name: `field_${index + 1}`, index }));
  const columns = fields.map(({ name }, position) => {
    const column = header ? named(found, name) : found[position];
    if (!column)
      throw new FormworkError(
        'bad-csv',
        m.noHeading(
          file,
          line,
          name,
          headings(cells).map((cell) => cell.name),
        ),
      );
    return { name, index: column.index };
  });
  const wanted = fields.length > 0 ? found.filter(({ name }) => named(columns, name)) : found;
  const repeated = repeatedName(wanted);
  if (repeated !== undefined) throw new FormworkError('bad-csv', m.repeatedHeading(file, repeated));
  const firstLine = opening.split(/\r\n?|\n/, line).at(-1);
  return {
    delimiter,
    lastSkipped: header ? line : line - 1,
    width: header ? (found.at(-1)?.index ?? 0) + 1 : cells.length,
    columns: fields.length > 0 ? columns : found,
    spaced: header && cells.length > 1 && cells.slice(1).every((cell) => cell?.startsWith(' ')),
    allQuoted:
      header &&
      firstLine === cells.map((cell) => `"${cell}"`).join(delimiter) &&
      reading.records.every((record) => record.line < line || !record.cells.includes(null)),
  };
}
