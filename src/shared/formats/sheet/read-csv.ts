import Papa from 'papaparse';
import { FormworkError } from '../../errors.ts';
import type { Reader } from '../format.ts';
import { tidy } from './cell-text.ts';
import { stem, type Row } from './grid.ts';
import { fieldHeaded } from './headings.ts';
import { m } from './messages.ts';
import { readSheets } from './read-sheets.ts';

/** The one that splits the opening lines into the most headings. Counting alone is misled by titles and `decimal(9,2)`. */
function separatorOf(text: string): string {
  const opening = text.slice(0, 65_536);
  const scored = [',', ';', '\t', '|', '，'].map((delimiter) => {
    const rows = Papa.parse<string[]>(opening, { delimiter, newline: '\n', preview: 50 }).data;
    const headings = Math.max(0, ...rows.map((cells) => new Set(cells.map(fieldHeaded).filter(Boolean)).size - 1));
    return { delimiter, score: headings * 1000 + rows.filter((cells) => cells.length > 1).length };
  });
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).delimiter;
}

export const readCsv: Reader = (file, context) => {
  const text = file.text().replace(/\r\n?/g, '\n');
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: separatorOf(text), newline: '\n' });
  const broken = errors.find((error) => error.type === 'Quotes');
  if (broken) throw new FormworkError('unreadable-file', m.unclosedQuote(file.name, (broken.row ?? 0) + 1));
  const rows = data
    .map((cells, at): Row => ({ number: at + 1, cells: cells.map((cell) => tidy(cell) || undefined) }))
    .filter(({ cells }) => cells.some(Boolean));
  return readSheets([{ name: file.name, tableName: stem(file.name), rows }], file.name, 'csv', context);
};
