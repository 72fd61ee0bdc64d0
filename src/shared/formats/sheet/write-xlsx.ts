import writeXlsxFile, { type Cell } from 'write-excel-file/universal';
import { FormworkError } from '../../errors.ts';
import type { Writer } from '../format.ts';
import { m } from './messages.ts';
import { completeRows, toCells } from './table-rows.ts';

const excel = { rows: 1_048_576, cellLength: 32_767 };
const headingStyle = {
  fontWeight: 'bold',
  backgroundColor: '#E8ECF4',
  bottomBorderStyle: 'thin',
  bottomBorderColor: '#9AA3B5',
} as const;

/** XML cannot hold control characters, so xlsx spells them `_x0001_`. */
function escaped(text: string): string {
  return text.replace(/_(?=x[\dA-F]{4})|[^\P{Cc}\n\t]|\p{Noncharacter_Code_Point}/giu, (found) =>
    found
      .split('')
      .map((unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`)
      .join(''),
  );
}

/** In characters; a Chinese one takes two. */
function widthOf(cells: string[][], index: number): number {
  const widths = cells.slice(0, 200).map((row) => (row[index] ?? '').slice(0, 50).replace(/[^ -~]/g, '..').length);
  return Math.min(50, Math.max(6, ...widths) + 3);
}

/** Every cell is a string, so none is a formula and no number is rounded. The first row holds the headings. */
export async function workbookBytes(sheets: { name: string; cells: string[][] }[]): Promise<Uint8Array> {
  const contents = sheets.map(({ name, cells }) => {
    if (cells.length > excel.rows) throw new FormworkError('limit', m.tooManyRows);
    const data = cells.map((row, at) =>
      row.map((text): Cell => {
        if (text.length > excel.cellLength)
          throw new FormworkError('limit', m.cellTooLong(name, at + 1, row.slice(0, 2).join(' ').trim()));
        return at === 0 ? { value: text, ...headingStyle } : text ? escaped(text) : null;
      }),
    );
    return {
      sheet: name,
      data,
      stickyRowsCount: 1,
      columns: cells[0]?.map((_, index) => ({ width: widthOf(cells, index) })),
    };
  });
  return new Uint8Array(await (await writeXlsxFile(contents).toBlob()).arrayBuffer());
}

export const writeXlsx: Writer = async (chosen, { model, language }) => {
  const { fields, rows, findings } = completeRows(chosen, model);
  return {
    content: await workbookBytes([{ name: m.columns[language], cells: toCells(fields, rows, language, 'xlsx') }]),
    findings,
  };
};
