import { expect, test } from 'vitest';
import { exportFile } from '#main/transfer/export-file.ts';
import { planImport } from '#main/transfer/import-files.ts';
import { scratchProject } from '#tests/support/scratch.ts';
import { importFile } from '#tests/support/sheets.ts';
import { depotPdm, version2 } from '#tests/support/tool-files.ts';
import { refusalOf, tryFile } from './files.ts';
import { textReaders } from './texts.ts';

const reader = (name) => textReaders(scratchProject({ sample: true }).project)[name][0];
const repeated = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test('LIKE with a clause after INCLUDING ALL', async () => {
  const sql = 'CREATE TABLE a (id serial PRIMARY KEY); CREATE TABLE b (LIKE a INCLUDING ALL EXCLUDING COMMENTS);';
  expect((await importFile('like.sql', sql)).table('b').primaryKey).toHaveLength(1);
});

test.each([
  [
    'stars that double at each level',
    `WITH q0 AS (SELECT * FROM t), ${repeated(60, (at) => `q${at + 1} AS (SELECT *, * FROM q${at})`)} SELECT * FROM q60`,
  ],
  ['a recursive query that gains columns', 'WITH RECURSIVE t AS (SELECT *, * FROM t, o) SELECT * FROM t'],
  [
    'recursive queries inside each other',
    `${'WITH RECURSIVE r AS ('.repeat(60)}SELECT * FROM t${') SELECT * FROM r'.repeat(60)}`,
  ],
])('lineage of %s', async (_, sql) => {
  expect(await refusalOf(() => reader('query')(sql))).toBeUndefined();
});

test.each(['- '.repeat(20_000) + '1', '1 + '.repeat(20_000) + '1'])('a formula with endless operators (%#)', (text) => {
  expect(() => reader('formula')(text)).toThrow('cannot be read');
});

test.each([
  ['pdm', depotPdm.replace('</a:Name>', '</a:Code>'), /Line 4: /],
  ['pdmaner', JSON.stringify(version2, null, 1).replace('"hunter2"', 'hunter2'), /line \d{2,3}\. /],
  ['pdmaner', '{\n"entities": [\n{"a" 1}]}', /line 3\. /],
  ['bundle', '{"bundle": "formwork",\n"password": hunter2}', /Line 2: /],
  ['dbml', 'Table a { id int }\n/* /* /*', /line 2: expected \*\//],
  ['dbml', '\nTable a { ~gone }', /line 2/],
])('a broken %s file is refused with its line, and is not quoted (%#)', async (format, content, place) => {
  const { message, detail } = await tryFile(scratchProject().project, format, content);
  expect(`${message} ${detail}`).toMatch(place);
  expect(`${message} ${detail}`).not.toContain('hunter2');
});

test.each([
  ['in a code fence', 'a.sql', '```sql\nCREATE TABLE t (id int, n int);\n```\n'],
  [
    'in Beeline’s box',
    'a.sql',
    '+------+\r\n| createtab_stmt |\r\n+------+\r\n| CREATE TABLE `t`( |\r\n|   `id` int, |\r\n|   `n` int) |\r\n+------+\r\n3 rows selected',
  ],
  ['with a row of totals', 'a.csv', 'Table,Column,Type,Length\nt,id,int,\nt,n,int,\nTotal,,,40\n'],
  ['with full-width marks', 'a.dbml', 'table t ｛\n id INT ［PK，not null］\n n int\n｝'],
])('a table %s is read', async (_, name, text) => {
  const { model, skipped } = await importFile(name, text);
  expect(model.map((table) => [table.name, ...table.columns.map((column) => column.name)])).toEqual([['t', 'id', 'n']]);
  expect(skipped.filter(({ kind }) => kind === 'failed')).toEqual([]);
});

test.each(['id,int,One, two', 'id,decimal(9,2),One'])('the CSV row %s is not cut short in silence', (row) =>
  expect(importFile('t.csv', `Column,Type,Description\n${row}`)).rejects.toThrow('row 2: there are more cells'),
);

test('a bundle is recognised in UTF-16, and with its keys in another order', async () => {
  const { content } = await exportFile(scratchProject({ sample: true }).project, { format: 'bundle' });
  const reversed = JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(content)).reverse()));
  const files = [{ name: 'shop.json', bytes: Buffer.from(`\ufeff${reversed}`, 'utf16le') }];
  const { report } = await planImport(scratchProject().project, { files, encoding: 'utf-16le' });
  expect(report.files).toMatchObject([{ format: 'bundle' }]);
});

test.each([
  [
    'checks that double with each LIKE',
    'postgres',
    `CREATE TABLE t0 (a int CHECK (a > 0));${repeated(40, (at) => `CREATE TABLE t${at + 1} (LIKE t${at} INCLUDING ALL, LIKE t${at} INCLUDING ALL);`).join('')}`,
  ],
  ['a very long note', 'dbml', `Table t { a int [note: '${'x'.repeat(2e7)}'] }`],
  [
    'a long chain of metrics',
    'fml',
    `CREATE FACT TABLE f (a INT); CREATE ATOMIC INDICATOR m0 REFERENCES f AS sum(a);
    ${repeated(2000, (at) => `CREATE ATOMIC COMPOSITE INDICATOR m${at + 1} AS m${at} + 1;`).join('')}`,
  ],
])('a file with %s is read', async (_, format, content) => {
  expect(await tryFile(scratchProject().project, format, content, [])).toBeUndefined();
});

test('endlessly nested XML is refused', async () => {
  const xml = `<job>${'<a>'.repeat(20_000)}${'</a>'.repeat(20_000)}</job>`;
  expect((await tryFile(scratchProject().project, 'kettle', xml)).detail).toContain('nested');
});

test('an option whose name holds half a character can be changed', async () => {
  const { api, table } = scratchProject();
  for (const value of ['1', '2']) {
    const bytes = Buffer.from(`CREATE TABLE t (a int) TBLPROPERTIES ('\\ud800' = '${value}')`);
    await api.transfer.import({ files: [{ name: 't.sql', bytes }], format: 'hive' });
  }
  expect(table('t').options.hive['property.\ud800']).toBe('2');
});
