import Papa from 'papaparse';
import { errorData, FormworkError } from '#shared/errors.ts';
import { guardFormula, unguardFormula } from '#shared/formats/sheet/cell-text.ts';
import { fieldHeaded } from '#shared/formats/sheet/headings.ts';
import { limits } from '#shared/limits.ts';
import { followRenames, withPartitionsLast } from '#shared/model/column-edits.ts';
import { newId } from '#shared/model/id.ts';
import type { Column, Table } from '#shared/model/table.ts';
import { m } from '../messages.ts';
import { gridFields, type GridField, type Row } from './fields.ts';

export interface CellWrite {
  /** Past the last column, it adds one. */
  row: number;
  field: GridField;
  text: string;
  /** Where it was in pasted text. */
  line?: number;
}

export function newColumn(): Column {
  return { id: newId(), name: '', type: { kind: 'string' } };
}

export function rowOf(table: Table, column: Column): Row {
  return { column, isKey: table.primaryKey.includes(column.id) };
}

function write(row: Row, { field, text, line }: CellWrite): Row {
  try {
    // Text that says the same must not clear what the cell does not show, such as an engine's own type.
    const written = field.write(row, text);
    return field.read(written) === field.read(row) ? row : written;
  } catch (error) {
    throw line ? new FormworkError('paste-refused', m.pasteRefused(line, field.label, errorData(error).text)) : error;
  }
}

/** All of the writes, or an error and none. */
export function writeCells(table: Table, writes: CellWrite[]): Table {
  const rows = table.columns.map((column) => rowOf(table, column));
  for (const cell of writes) {
    if (cell.row >= limits.columns) throw new FormworkError('limit', m.tooManyColumns(limits.columns));
    while (rows.length <= cell.row) rows.push({ column: newColumn(), isKey: false });
    rows[cell.row] = write(rows[cell.row] as Row, cell);
  }
  const keyIds = new Set(rows.filter((row) => row.isKey).map((row) => row.column.id));
  const primaryKey = [...new Set([...table.primaryKey.filter((id) => keyIds.has(id)), ...keyIds])];
  return withPartitionsLast(followRenames(table, { ...table, primaryKey, columns: rows.map((row) => row.column) }));
}

export function copyText(table: Table, rows: number[], fields: GridField[]): string {
  const columns = rows.flatMap((row) => table.columns[row] ?? []);
  const cells = columns.map((column) =>
    fields.map((field) => guardFormula(field.read(rowOf(table, column)), field.key)),
  );
  return Papa.unparse(cells, { delimiter: '\t' });
}

function gridFieldHeaded(heading: string): GridField | undefined {
  const meaning = fieldHeaded(heading);
  return gridFields.find(({ key }) => key === meaning);
}

function isHeadingRow(cells: string[]): boolean {
  const keys = cells.map(fieldHeaded);
  return keys.includes('name') && keys.includes('type');
}

const linesSearchedForHeadings = 5;

/** Cells land from the given one on, or under their own headings if the text has a heading row. */
export function pasteWrites(text: string, firstRow: number, firstField: number): CellWrite[] {
  const lines = Papa.parse<string[]>(text, { delimiter: '\t' }).data.map((cells, index) => ({
    cells,
    line: index + 1,
  }));
  const headingAt = lines.slice(0, linesSearchedForHeadings).findIndex(({ cells }) => isHeadingRow(cells));
  const fields = lines[headingAt]?.cells.map(gridFieldHeaded) ?? gridFields.slice(firstField);
  const body = lines.slice(headingAt + 1);
  const isFilled = ({ cells }: { cells: string[] }): boolean => cells.some((cell) => cell.trim());
  // An empty line makes no column; among other cells it must stay, or those below would land a row too high.
  const kept =
    headingAt >= 0 || firstField === 0 ? body.filter(isFilled) : body.slice(0, body.findLastIndex(isFilled) + 1);
  return kept.flatMap(({ cells, line }, offset) =>
    cells.flatMap((cell, position) => {
      const field = fields[position];
      if (!field && headingAt < 0 && cell.trim())
        throw new FormworkError('paste-refused', m.pasteTooWide(cells.length, fields.length));
      return field ? { row: firstRow + offset, field, text: unguardFormula(cell, field.key), line } : [];
    }),
  );
}
