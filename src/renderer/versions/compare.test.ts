import { expect, test } from 'vitest';
import { emptyTable } from '#shared/model/table.ts';
import { compareTables } from './compare.ts';

const id = { id: 'c1', name: 'id', type: { kind: 'bigint' } };
const weight = { id: 'c2', name: 'wt', type: { kind: 'int' } };
const memo = { id: 'c3', name: 'memo', type: { kind: 'varchar', length: 20 } };
const parcel = emptyTable({
  id: 't',
  workspaceId: 'main',
  kind: 'fact',
  name: 'parcel',
  columns: [id, weight],
  primaryKey: ['c1'],
  indexes: [{ id: 'i', parts: [{ columnId: 'c2' }] }],
});

function lines(changes) {
  const after = { ...parcel, ...changes };
  const names = new Map([...parcel.columns, ...after.columns].map((column) => [column.id, column.name]));
  const wording = { t: (text) => text.en, name: (id) => names.get(id) ?? id, kind: ({ kind }) => kind };
  return compareTables(parcel, after, wording).flatMap(({ change, sort, name, properties }) =>
    properties.map(({ label, before = '', after = '' }) => `${change} ${sort.en} ${name}: ${label} ${before}>${after}`),
  );
}

test('a renamed column is one change, and its index is untouched', () => {
  expect(lines({ columns: [id, { ...weight, name: 'weight_g', notNull: true }] })).toEqual([
    'changed Column weight_g: Name wt>weight_g',
    'changed Column weight_g: Not null >yes',
  ]);
});

test('adding a column is no reordering, while swapping two is', () => {
  expect(lines({ columns: [id, memo, weight] })).toEqual(['added Column memo: Type >varchar(20)']);
  expect(lines({ columns: [weight, id] })).toEqual(['changed Table parcel: Column order id, wt>wt, id']);
});

test('removed parts and engine options are listed', () => {
  expect(lines({ indexes: [], options: { hive: { format: 'ORC' } } })).toEqual([
    'changed Table parcel: hive: format >ORC',
    'removed Index wt: Columns wt>',
  ]);
});

test('moving a table is no difference', () => {
  expect(lines({ folderId: 'elsewhere' })).toEqual([]);
});

const sql = { kind: 'sql', sql: '1' };

test.each(
  Object.entries({
    name: 'x',
    schema: 'x',
    kind: 'source',
    displayName: 'x',
    comment: 'x',
    primaryKey: [],
    lifecycleDays: 0,
    query: sql,
    publishAs: 'view',
    streaming: { options: { topic: 'x' } },
    associations: { offline: 'x' },
    checks: [{ id: 'k', condition: sql }],
    foreignKeys: [{ id: 'k', columnIds: ['c1'], tableId: 'x', referencedColumnIds: ['y'] }],
  }),
)('a change to the table’s %s shows', (field, value) => expect(lines({ [field]: value })).not.toEqual([]));

test.each(
  Object.entries({
    displayName: 'x',
    comment: 'x',
    type: { kind: 'date' },
    nativeTypes: { mysql: 'x' },
    default: { kind: 'literal', value: '' },
    autoIncrement: true,
    partition: true,
    computed: sql,
    metadata: { kind: 'metadata' },
    options: { mysql: { charset: 'x' } },
    links: { streaming: { kind: 'link', expression: 'x' } },
  }),
)('a change to a column’s %s shows', (field, value) =>
  expect(lines({ columns: [id, { ...weight, [field]: value }] })).toHaveLength(1),
);
