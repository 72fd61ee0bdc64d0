import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { importSql, withoutIds } from '#tests/support/ddl.ts';
import { arbitraryModel, exportModel, importFile } from '#tests/support/sheets.ts';
import { emptyTable } from '../../model/table.ts';
import { template } from './template.ts';

describe.each(['csv', 'xlsx'])('%s', (format) => {
  const file = `model.${format}`;

  test('an export imports to equal tables, and changes nothing where it came from', () =>
    fc.assert(
      fc.asyncProperty(arbitraryModel(true), fc.constantFrom('en', 'zh'), async (model, language) => {
        const content = await exportModel(format, model, language);
        expect(withoutIds((await importFile(file, content)).model)).toEqual(withoutIds(model));
        expect((await importFile(file, content, { existing: model })).unchanged).toBe(true);
      }),
    ));

  test('a mirror keeps its links, and a topic its watermark but not its password', async () => {
    const [topic] = importSql(
      `CREATE TABLE scan (at TIMESTAMP(3), WATERMARK FOR at AS at - INTERVAL '5' SECOND) WITH ('connector' = 'kafka')`,
      { format: 'flink' },
    ).model;
    const [stored] = importSql('CREATE TABLE scan (seen timestamp) STORED AS ORC', { format: 'hive' }).model;
    const link = (table) => ({ kind: 'link', columnId: table.columns[0].id });
    const field = {
      id: 'field',
      name: 'moment',
      type: { kind: 'timestamp' },
      links: { streaming: link(topic), offline: link(stored) },
    };
    const mirror = emptyTable({
      id: 'both',
      workspaceId: 'main',
      kind: 'mirror',
      name: 'scans',
      columns: [field],
      associations: { streaming: topic.id, offline: stored.id },
    });
    topic.streaming.options = { password: 'hunter2' };
    const content = await exportModel(format, [mirror, topic, stored]);
    const { model } = await importFile(file, content);
    expect(model[0].associations).toEqual({ streaming: model[1].id, offline: model[2].id });
    expect(model[0].columns[0].links).toEqual({ streaming: link(model[1]), offline: link(model[2]) });
    expect(model[1].streaming.watermark.columnId).toBe(model[1].columns[0].id);
    expect(model[2].options).toEqual(stored.options);
    const text = format === 'csv' ? content : strFromU8(unzipSync(content)['xl/sharedStrings.xml']);
    expect(text).toContain('kafka');
    expect(text).not.toContain('hunter2');
    expect((await importFile(file, content, { existing: model })).unchanged).toBe(true);
  });

  test.each(['en', 'zh'])('the template in %s imports as it is', async (language) => {
    const { model, notes } = await importFile(file, await template(format, language));
    expect(notes).toEqual([]);
    expect(
      model.map(({ name, kind, columns, foreignKeys }) => [name, kind, columns.length, foreignKeys.length]),
    ).toEqual([
      ['dim_customer', 'dimension', 2, 0],
      ['dwd_order', 'fact', 4, 1],
    ]);
  });
});

test('no CSV cell is a formula', () =>
  fc.assert(
    fc.asyncProperty(arbitraryModel(true), async (model) => {
      const cells = Papa.parse(await exportModel('csv', model), { delimiter: ',' }).data.flat();
      expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell) && !/^-\d+$/.test(cell))).toEqual([]);
    }),
  ));

test('the dictionary lists tables, columns and keys as text, and can be imported', async () => {
  const { model } = importSql(
    `CREATE TABLE hub (id int PRIMARY KEY COMMENT '=1+1') COMMENT '<script>';
    CREATE TABLE leg (hub_id int, FOREIGN KEY (hub_id) REFERENCES hub (id));`,
    { format: 'mysql' },
  );
  const content = await exportModel('xlsx-dictionary', model);
  const xml = Object.values(unzipSync(content))
    .map((part) => strFromU8(part))
    .join();
  expect(xml).toContain('hub_id → hub (id)');
  expect(xml).not.toMatch(/<f>|<script>/);
  const imported = await importFile('dictionary.xlsx', content);
  expect([imported.table('hub').comment, imported.column('hub', 'id').comment]).toEqual(['<script>', '=1+1']);
});

test('text too long for an Excel cell is refused', async () => {
  const table = emptyTable({ id: 't', workspaceId: 'main', kind: 'fact', name: 'long', comment: 'x'.repeat(40_000) });
  await expect(exportModel('xlsx', [table])).rejects.toThrow('row 2 (long)');
});
