import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importSql, withoutIds } from '#tests/support/ddl.ts';
import { arbitraryModel, exportModel, importFile } from '#tests/support/sheets.ts';

const depot = `Project depot { database_type: 'PostgreSQL'
  Note { 'Depots {and} parcels' } }
/* Shared columns */
TablePartial stamped { made timestamptz [default: \`now()\`] }
enum state { held [note: 'x'] "on road" }
Table stock.hub as H [headercolor: #3498db] {
  id bigserial [pk] // the key
  code "character varying(8)" [unique, not null, note: 'driver\\'s 代码']
  Note: '''
    Two
      lines
  '''
}
TABLE parcel {
  hub_id bigint [ref: > H.id]
  seq int [default: -1.5, check: \`seq > 0\`]
  note text[] [null]
  state state [default: 'held']
  ~stamped
  indexes {
    (seq, hub_id) [pk]
    (\`lower(state)\`, made) [name: 'by_state', type: hash]
  }
}
Table leg { hub_id bigint
  seq int }
Ref "goes": parcel.(seq, hub_id) < leg.(seq, hub_id) [delete: set null, update: no action]
Ref: leg.seq <> H.id
TableGroup all { leg }`;

test('tables, keys, relations, enums and partials', async () => {
  const { model, messages } = await importFile('depot.dbml', depot);
  expect(withoutIds(model)).toMatchObject({
    'stock.hub': {
      comment: 'Two\n  lines',
      primaryKey: ['id'],
      columns: [
        { autoIncrement: true, notNull: true },
        { type: { length: 8 }, comment: "driver's 代码" },
      ],
      indexes: [{ unique: true, parts: [{ columnId: 'code' }] }],
    },
    parcel: {
      primaryKey: ['seq', 'hub_id'],
      columns: [
        {},
        { default: { value: '-1.5' } },
        { name: 'note', type: { kind: 'array' } },
        { options: { postgres: { typeDefinition: "CREATE TYPE state AS ENUM ('held', 'on road')" } } },
        { name: 'made', default: { kind: 'now' } },
      ],
      indexes: [{ name: 'by_state', parts: [{ expression: 'lower(state)' }, { columnId: 'made' }] }],
      checks: [{ condition: { sql: 'seq > 0' } }],
      foreignKeys: [{ tableId: 'stock.hub' }],
    },
    leg: { foreignKeys: [{ name: 'goes', tableId: 'parcel', columnIds: ['seq', 'hub_id'], onDelete: 'set null' }] },
  });
  expect(messages).toEqual([expect.stringContaining('many-to-many')]);
  expect((await importFile('depot.dbml', depot.replaceAll('\n', '\r\n'), { existing: model })).unchanged).toBe(true);
});

test.each([
  ['Table a {\n  id\n  b int\n}', 'line 2: expected <type>'],
  ['Table a {\n  id int [pk\n}', 'line 3: expected ]'],
  ['Table a {\n  id int', 'the end of the file'],
  ['// nothing', 'has no tables'],
])('%j is refused', (text, message) => expect(importFile('a.dbml', text)).rejects.toThrow(message));

test('an export imports to equal tables, and changes nothing where it came from', () =>
  fc.assert(
    fc.asyncProperty(arbitraryModel(false), async (model) => {
      const text = await exportModel('dbml', model);
      expect(withoutIds((await importFile('model.dbml', text)).model)).toEqual(withoutIds(model));
      expect((await importFile('model.dbml', text, { existing: model })).unchanged).toBe(true);
    }),
  ));

test('a re-import keeps what DBML cannot say', async () => {
  const sql = 'CREATE TABLE hub (id int unsigned, code varchar(20), KEY by_code (code(4), id DESC)) ENGINE=InnoDB';
  const model = importSql(sql, { format: 'mysql' }).model.map((table) => ({ ...table, displayName: '枢纽' }));
  expect((await importFile('hub.dbml', await exportModel('dbml', model), { existing: model })).model).toEqual(model);
});
