import Papa from 'papaparse';
import { FormworkError } from '../../errors.ts';
import type { Reader } from '../format.ts';
import { tidy } from './cell-text.ts';
import { stem, type Sheet } from './grid.ts';
import { fieldHeaded } from './headings.ts';
import { m } from './messages.ts';
import { limitWatch, readSheets } from './read-sheets.ts';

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
  const sheet: Sheet = { name: file.name, tableName: stem(file.name), rows: [] };
  const watch = limitWatch(context);
  let number = 0;
  Papa.parse<string[]>(text, {
    delimiter: separatorOf(text),
    newline: '\n',
    // The fast mode splits the whole text into lines first.
    fastMode: false,
    step({ data, errors }) {
      number++;
      if (errors.some((error) => error.type === 'Quotes'))
        throw new FormworkError('unreadable-file', m.unclosedQuote(file.name, number));
      const cells = data.map((cell) => tidy(cell) || undefined);
      if (!cells.some(Boolean)) return;
      sheet.rows.push({ number, cells });
      watch(sheet);
    },
  });
  return readSheets([sheet], file.name, 'csv', context);
};
