import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyTable } from '#shared/model/table.ts';
import { copyText, pasteWrites, writeCells } from './cells.ts';
import { gridFields } from './fields.ts';

const blank = emptyTable({ id: 't', workspaceId: 'main', kind: 'fact', name: 't' });
const paste = (text, table = blank, row = 0, field = 0) => writeCells(table, pasteWrites(text, row, field));
const shown = (table) => copyText(table, [...table.columns.keys()], gridFields);
const clean = 'id\tbigint\tNumber\tY\nnote\tvarchar(20)\t备注\t';

test.each([
  ['Windows line ends and empty rows', 'id\tBIGINT\tNumber\tyes\r\n\t\t\t\r\nnote \tVARCHAR( 20 )\t备注\tno\r\n'],
  [
    'a title, headings in another order and a spare column',
    'Parcels\n序号\t类型\t字段名\t主键\t注释\n1\tint8\tid\t是\tNumber\n2\tvarchar(20)\tnote\t否\t备注\n',
  ],
])('%s paste like clean text', (_, text) => {
  expect(shown(paste(text))).toBe(shown(paste(clean)));
});

test('a bad cell is named', () => {
  expect(() => paste('a\tint\nb\tvarchr(3)')).toThrow('Line 2, Type');
  expect(() => paste('a\tb\tc', blank, 0, 6)).toThrow('3 cells wide');
});

test('an empty cell among pasted descriptions keeps the rest on their rows', () => {
  expect(paste('\nsecond\n', paste(clean), 0, 2).columns.map((column) => column.comment)).toEqual([
    undefined,
    'second',
  ]);
});

test('pasting the same type keeps an engine’s own spelling, and another type clears it', () => {
  const table = {
    ...blank,
    columns: [{ id: 'c', name: 'tries', type: { kind: 'bigint' }, nativeTypes: { mysql: 'int unsigned' } }],
  };
  expect(paste('BIGINT', table, 0, 1).columns[0].nativeTypes).toEqual({ mysql: 'int unsigned' });
  expect(paste('int', table, 0, 1).columns[0].nativeTypes).toBeUndefined();
});

test.each([
  ['road', { kind: 'literal', value: 'road' }],
  ["'it''s'", { kind: 'literal', value: "it's" }],
  ['2031-01-04', { kind: 'literal', value: '2031-01-04' }],
  ['9007199254740993', { kind: 'literal', value: '9007199254740993' }],
  ['now()', { kind: 'now' }],
  ['uuid()', { kind: 'sql', sql: 'uuid()' }],
  ['NULL', undefined],
])('the default %s', (text, expected) => {
  expect(paste(text, paste(clean), 0, 6).columns[0].default).toEqual(expected);
});

test('copied rows paste back the same, and no cell is a formula', () => {
  const words = fc.string({
    unit: fc.constantFrom('a', '=', '-', '"', '\t', '\n', '仓', ' ', '\\'),
    minLength: 1,
    maxLength: 6,
  });
  fc.assert(
    fc.property(words, words, (comment, value) => {
      const column = { id: 'c', name: 'c', type: { kind: 'string' }, comment, default: { kind: 'literal', value } };
      const text = shown({ ...blank, columns: [column] });
      expect(text).not.toMatch(/^c\tstring\t"?=/);
      expect(paste(text).columns).toEqual([{ ...column, id: expect.any(String) }]);
    }),
  );
});
