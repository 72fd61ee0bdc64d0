import Papa from 'papaparse';
import type { Writer } from '../format.ts';
import { completeRows, toCells } from './table-rows.ts';

/** Without the byte order mark, Excel reads UTF-8 in the system's own encoding. */
export function csvText(cells: string[][]): string {
  return `\uFEFF${Papa.unparse(cells, { quotes: (cell) => /[;\t]/.test(cell) })}\r\n`;
}

export const writeCsv: Writer = (chosen, { model, language }) => {
  const { fields, rows, findings } = completeRows(chosen, model);
  return { content: csvText(toCells(fields, rows, language, 'csv')), findings };
};
