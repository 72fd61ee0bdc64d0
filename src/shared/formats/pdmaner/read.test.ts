import { expect, test } from 'vitest';
import { withoutIds } from '#tests/support/ddl.ts';
import { importFile } from '#tests/support/sheets.ts';

const version2 = {
  modules: [
    {
      name: 'depot',
      chnname: '仓库',
      entities: [
        {
          title: 'hub',
          chnname: '枢纽',
          remark: 'Hubs',
          fields: [{ name: 'id', chnname: '编号', type: 'Key', pk: true }],
        },
        {
          title: 'leg',
          fields: [{ name: 'hub_id', type: 'Key', remark: 'From', defaultValue: "'PVG'" }],
          indexs: [{ name: 'by_hub', isUnique: true, fields: ['hub_id'] }],
        },
      ],
      associations: [
        { relation: '0,n:1', from: { entity: 'leg:1', field: 'hub_id' }, to: { entity: 'hub', field: 'id' } },
      ],
      graphCanvas: {
        nodes: [
          { title: 'hub', x: 0, y: 0 },
          { title: 'leg', x: 400, y: 200 },
        ],
      },
    },
  ],
  dataTypeDomains: {
    database: [{ code: 'ORACLE' }, { code: 'MYSQL', defaultDatabase: true }],
    datatype: [{ code: 'Key', apply: { MYSQL: { type: 'VARCHAR(32)' } } }],
  },
  profile: { dbs: [{ properties: { password: 'hunter2' } }] },
};

/** Early CHINER projects refer to things by their codes; later ones by ids. */
function version4(key) {
  const named = (defKey) => ({ defKey, ...(key(defKey) !== defKey && { id: key(defKey) }) });
  const port = (cell, field) => ({ cell, port: `${key(field)}%in` });
  return {
    profile: {
      default: { db: key('MYSQL') },
      dataTypeSupports: key('MYSQL') === 'MYSQL' ? ['MYSQL'] : [named('MYSQL')],
    },
    dbConn: [{ properties: { password: 'hunter2' } }],
    domains: [{ ...named('Key'), applyFor: key('string'), len: 32, scale: '' }],
    dataTypeMapping: { mappings: [{ ...named('string'), [key('MYSQL')]: 'VARCHAR' }] },
    entities: [
      {
        ...named('hub'),
        defName: '枢纽',
        comment: 'Hubs',
        fields: [{ ...named('id'), defName: '编号', domain: key('Key'), primaryKey: true }],
        indexes: [{ defKey: 'pk', unique: true, fields: [{ fieldDefKey: key('id') }] }],
      },
      {
        ...named('leg'),
        fields: [{ ...named('hub_id'), type: 'VARCHAR', len: 32, comment: 'From', defaultValue: 'PVG' }],
        indexes: [{ defKey: 'by_hub', unique: true, fields: [{ fieldDefKey: key('hub_id'), ascOrDesc: 'A' }] }],
        correlations: [
          { myField: key('hub_id'), refEntity: key('hub'), refField: key('id'), myRows: 'n', refRows: '1' },
        ],
      },
    ],
    diagrams: [
      {
        defName: '仓库',
        canvasData: {
          cells: [
            { id: 'a', shape: 'table', originKey: key('hub'), position: { x: 0, y: 0 } },
            { id: 'b', shape: 'table', originKey: key('leg'), position: { x: 400, y: 200 } },
            { shape: 'erdRelation', relation: '1:n', source: port('a', 'id'), target: port('b', 'hub_id') },
          ],
        },
      },
    ],
  };
}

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
