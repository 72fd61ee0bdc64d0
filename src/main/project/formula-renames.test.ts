import { expect, test } from 'vitest';
import { teammate } from '#tests/support/teammates.ts';

async function shop() {
  const me = teammate();
  await me.sql(`CREATE TABLE buyer (id int PRIMARY KEY, city text, credit int);
    CREATE TABLE deal (buyer_id int REFERENCES buyer, amount int, units int, note text);
    CREATE TABLE refund (amount int)`);
  const define = (kind, id, fields) => me.add('definition', { kind, id, name: id, ...fields });
  const tableId = me.table('deal').id;
  define('atomic-metric', 'amount', {
    tableId,
    expression: `sum(amount * deal.units) + count(CASE WHEN note = 'amount' THEN 1 END)`,
  });
  define('atomic-metric', 'average', { tableId, expression: 'amount / count(AMOUNT)' });
  define('atomic-metric', 'refunded', { tableId: me.table('refund').id, expression: 'sum(amount)' });
  define('modifier', 'local', { expression: `city = 'Wuhan' AND buyer.credit > amount` });
  define('derived-metric', 'local_amount', { baseId: 'amount', modifierIds: ['local'] });
  const formulas = () => ['amount', 'average', 'refunded', 'local'].map((id) => me.find('definition', id).expression);
  return { ...me, formulas };
}

test('formulas follow the renames of their own columns and tables, in the same undo step', async () => {
  const { set, alter, formulas, project } = await shop();
  const before = formulas();
  set('deal', 'amount', { name: 'net price' });
  alter('buyer', () => ({ name: 'dim_buyer' }));
  expect(formulas()).toEqual([
    "sum(`net price` * deal.units) + count(CASE WHEN note = 'amount' THEN 1 END)",
    'amount / count(`net price`)',
    'sum(amount)',
    "city = 'Wuhan' AND dim_buyer.credit > `net price`",
  ]);
  project.revert('undo');
  project.revert('undo');
  expect(formulas()).toEqual(before);
});

test('a column that takes the name of one further away does not take its place in a formula', async () => {
  const { set, formulas } = await shop();
  set('deal', 'note', { name: 'city' });
  expect(formulas()[3]).toBe(`buyer.city = 'Wuhan' AND buyer.credit > amount`);
  expect(formulas()[0]).toContain(`WHEN city = 'amount'`);
});
