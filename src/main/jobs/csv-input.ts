import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import type { Field, Row, Value } from '#shared/copy/fields.ts';
import { fitter } from '#shared/copy/fit.ts';
import { errorData, FormworkError, messageOf } from '#shared/errors.ts';
import { m as formatWords } from '#shared/formats/messages.ts';
import type { JobNode } from '#shared/job/job.ts';
import { isText } from '#shared/model/conversion.ts';
import { fitted } from '../copy/fit-rows.ts';
import { encodeRows, type Batches, type RowSource } from '../copy/rows.ts';
import { csvLayout, type CsvLayout } from './csv-layout.ts';
import { CsvParser, type CsvRecord } from './csv-records.ts';
import { allowedFile } from './files.ts';
import { m } from './messages.ts';
import type { Scope } from './scope.ts';

type Step = JobNode<'csv-input'>;

const pieceBytes = 1 << 18;
const anyText: Field = { name: '', type: { kind: 'string' } };

async function* textOf(path: string, { encoding = 'utf-8' }: Step): AsyncGenerator<[text: string, isLast: boolean]> {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    let text: string | undefined;
    for await (const bytes of createReadStream(path, { highWaterMark: pieceBytes })) {
      if (text !== undefined) yield [text, false];
      text = decoder.decode(bytes as Buffer, { stream: true });
    }
    yield [(text ?? '') + decoder.decode(), true];
  } catch (error) {
    if (error instanceof RangeError) throw new FormworkError('unknown-encoding', formatWords.unknownEncoding(encoding));
    if (error instanceof TypeError)
      throw new FormworkError('wrong-encoding', m.wrongEncoding(basename(path), encoding));
    throw new FormworkError('unreadable', m.unreadable(path), messageOf(error));
  }
}

async function layoutOf(path: string, step: Step): Promise<CsvLayout> {
  const pieces = textOf(path, step);
  const [opening, isWhole] = (await pieces.next()).value as [string, boolean];
  await pieces.return(undefined);
  return csvLayout(opening, isWhole, step, basename(path));
}

function rowMaker(layout: CsvLayout, fields: Field[], file: string): (record: CsvRecord) => Row {
  const { width, spaced, allQuoted } = layout;
  const readers = layout.columns.map(({ index }, at): ((cells: Row) => Value) => {
    const field = fields[at] as Field;
    const fit = fitter(anyText, field);
    const keepsBlanks = isText(field.type);
    return (cells) => {
      let cell = cells[index] ?? null;
      if (spaced && index > 0 && cell?.startsWith(' ')) cell = cell.slice(1) || null;
      if (cell === null || (keepsBlanks ? allQuoted && cell === '' : !cell.trim())) return null;
      return fitted(fit, keepsBlanks ? cell : cell.trim(), field);
    };
  });
  return ({ cells, line }) => {
    if (cells.length < width || (cells.length > width && cells.slice(width).some((cell) => cell?.trim())))
      throw new FormworkError('bad-csv', m.raggedRow(file, line, cells.length, width));
    try {
      return readers.map((read) => read(cells));
    } catch (error) {
      const { code, text } = errorData(error);
      throw new FormworkError(code, m.atLine(file, line, text));
    }
  };
}

async function* rowsOf(path: string, step: Step, fields: Field[], { log }: Scope): Batches {
  const file = basename(path);
  const layout = await layoutOf(path, step);
  const parser = new CsvParser(layout.delimiter, file, step.raw || layout.allQuoted);
  const rowOf = rowMaker(layout, fields, file);
  let empty = 0;
  log(m.reading(path, step.header ? layout.lastSkipped : 0));
  for await (const [text, isLast] of textOf(path, step)) {
    const rows: Row[] = [];
    for (const record of parser.read(text, isLast)) {
      if (record.line <= layout.lastSkipped) continue;
      const isEmpty = record.cells.every((cell) => cell === null || (cell === '' ? layout.allQuoted : !cell.trim()));
      if (isEmpty) empty++;
      else rows.push(rowOf(record));
    }
    yield encodeRows(rows);
  }
  if (empty > 0) log(m.emptyLines(file, empty));
}

/** The rows of these files, one file after another. Without declared fields, the first file names them. */
export async function csvRows(step: Step, names: string[], scope: Scope): Promise<RowSource> {
  const paths = names.map((name) => allowedFile(scope.project.path, name));
  let declared = step.fields;
  if (declared.length === 0) {
    if (paths[0] === undefined) throw new FormworkError('no-files', m.noFiles);
    declared = (await layoutOf(paths[0], step)).columns.map(({ name }) => ({ id: name, name, type: anyText.type }));
  }
  const fields = declared.map(({ name, type }) => ({ name, type }));
  return {
    fields,
    async *batches() {
      for (const path of paths)
        yield* rowsOf(path, paths.length > 1 ? { ...step, fields: declared } : step, fields, scope);
    },
  };
}
