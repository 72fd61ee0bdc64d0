import { expect, test } from 'vitest';
import { withoutIds } from '#tests/support/ddl.ts';
import { importFile } from '#tests/support/sheets.ts';
import { version2, version4 } from '#tests/support/tool-files.ts';

test.each([
  [2, version2],
  [3, version4((code) => code)],
  [4, version4((code) => `ID-${code}`)],
])('version %i', async (_, project) => {
  const text = JSON.stringify(project);
  const imported = await importFile('depot.json', text);
  const type = { kind: 'varchar', length: 32 };
  expect(withoutIds(imported.model)).toMatchObject({
    hub: {
      displayName: '枢纽',
      comment: 'Hubs',
      primaryKey: ['id'],
      indexes: [],
      foreignKeys: [],
      columns: [{ type, displayName: '编号', notNull: true }],
    },
    leg: {
      columns: [{ type, comment: 'From', default: { kind: 'literal', value: 'PVG' } }],
      indexes: [{ name: 'by_hub', unique: true }],
      foreignKeys: [{ columnIds: ['hub_id'], tableId: 'hub', referencedColumnIds: ['id'] }],
    },
  });
  const diagram = imported.changes[0].document;
  const [hub, leg] = diagram.nodes;
  expect([diagram.name, hub.id, leg.x > hub.x, leg.y > hub.y]).toEqual(['仓库', imported.table('hub').id, true, true]);
  expect(JSON.stringify(imported)).not.toContain('hunter2');
  expect(await importFile('depot.json', text, { existing: imported.model, diagrams: [diagram] })).toMatchObject({
    unchanged: true,
    changes: [],
    notes: [],
  });
});

test('a default that was cut short and an unknown type are reported', async () => {
  const fields = [
    { defKey: 'a', type: 'bpchar', len: 2, defaultValue: "'('cr''" },
    { defKey: 'b', type: 'SDO_GEOMETRY' },
  ];
  const { column, messages } = await importFile('a.json', JSON.stringify({ entities: [{ defKey: 't', fields }] }));
  expect(column('t', 'a')).toEqual({ id: expect.any(String), name: 'a', type: { kind: 'char', length: 2 } });
  expect(messages).toEqual([expect.stringContaining('t.a: the default'), expect.stringContaining('SDO_GEOMETRY')]);
});

test('other JSON is refused without being quoted', async () => {
  await expect(importFile('a.json', '{"entities": [{"fields": 3}]}')).rejects.toThrow('entities.0.fields');
  const error = await importFile('a.json', '{"entities": [], "password": hunter2').catch((thrown) => thrown);
  expect(`${error.message} ${error.detail}`).toMatch(/^a.json is not valid JSON(?!.*hunter2)/);
});
