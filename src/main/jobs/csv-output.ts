import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Row } from '#shared/copy/fields.ts';
import { FormworkError, messageOf } from '#shared/errors.ts';
import type { JobNode } from '#shared/job/job.ts';
import { substituteText } from '#shared/run/parameters.ts';
import { decodeRows, type RowSource } from '../copy/rows.ts';
import { replaceWhole } from '../whole-files.ts';
import { givenDelimiter } from './csv-layout.ts';
import { allowedFile } from './files.ts';
import { m } from './messages.ts';
import type { Scope } from './scope.ts';

function csvLine(row: Row, delimiter: string): string {
  const cells = row.map((value) => {
    if (value === null) return '';
    // Any usual separator is quoted, so that a reader cannot take it for the file's own.
    const needsQuotes = /^$|^\s|\s$|[",;|\t\r\n]/.test(value) || [...delimiter].some((mark) => value.includes(mark));
    return needsQuotes ? `"${value.replaceAll('"', '""')}"` : value;
  });
  return `${cells.join(delimiter)}\n`;
}

/** The file appears only once it is whole. Resolves to the number of rows. */
export async function writeCsv(step: JobNode<'csv-output'>, source: RowSource, scope: Scope): Promise<number> {
  const { project, values, signal, log } = scope;
  const path = allowedFile(project.path, substituteText(step.path, values));
  const replaces = existsSync(path);
  if (replaces && !step.overwrite) throw new FormworkError('file-exists', m.fileExists(path));
  const delimiter = givenDelimiter(step) ?? (/\.(tsv|tab)$/i.test(path) ? '\t' : ',');
  let count = 0;
  async function* text(): AsyncIterable<string> {
    const names = source.fields.map(({ name }) => name);
    if (step.header) yield csvLine(names, delimiter);
    for await (const batch of source.batches(signal)) {
      count += batch.count;
      yield decodeRows(batch)
        .map((row) => csvLine(row, delimiter))
        .join('');
    }
  }
  try {
    await mkdir(dirname(path), { recursive: true });
    await replaceWhole(path, text(), signal);
  } catch (error) {
    if (error instanceof FormworkError || signal.aborted) throw error;
    throw new FormworkError('unwritable', m.unwritable(path), messageOf(error));
  }
  log(m.wroteFile(path, replaces));
  return count;
}
