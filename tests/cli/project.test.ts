import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formwork } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

async function sample() {
  const path = join(scratchFolder(), 'shop.formwork');
  expect(await formwork(['init', path, '--sample'])).toMatchObject({ status: 0 });
  return path;
}

test('the sample has every kind of table and no problems', async () => {
  const path = await sample();
  const tables = (await formwork(['tables', path, '--json'])).json();
  expect(new Set(tables.map((table) => table.kind)).size).toBe(7);
  expect(tables.find((table) => table.name === 'dwd_order_lines')).toMatchObject({
    primaryKey: ['order_id', 'line_no'],
    columns: expect.arrayContaining([
      { name: 'line_amount', type: 'decimal(12,2)', nullable: true, comment: 'Units times price', partition: false },
    ]),
    foreignKeys: expect.arrayContaining([{ columns: ['order_id'], table: 'dwd_orders', references: ['order_id'] }]),
  });
  expect(await formwork(['check', path])).toMatchObject({ status: 0, stdout: 'No problems.\n' });
});

test('submit takes patterns, and refuses one that matches nothing', async () => {
  const path = await sample();
  const submitted = await formwork([
    'submit',
    path,
    '--table',
    'DIM_*',
    '--table',
    'dwd_orders',
    '--message',
    'first',
    '--json',
  ]);
  expect(submitted.json().map((row) => row.table)).toEqual([
    'dim_customer',
    'dim_product',
    'dim_store',
    'dwd_orders',
    'dim_status',
  ]);
  const refused = await formwork(['submit', path, '--table', 'nope', '--message', 'second']);
  expect(refused).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('No table matches nope') });
});

test.each([
  [['tables'], 2],
  [['tabels'], 2],
  [['init', 'x.formwork', '--mode', 'fancy'], 2],
  [['tables', 'missing.formwork'], 1],
  [['--help'], 0],
])('formwork %j exits %i', async (args, status) => {
  expect((await formwork(args, { cwd: scratchFolder() })).status).toBe(status);
});
