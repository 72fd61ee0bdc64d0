import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formwork } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

test('metrics become a table and a query from the command line', async () => {
  const path = join(scratchFolder(), 'shop.formwork');
  const planning = (command, ...rest) => formwork(['planning', command, path, ...rest]);
  await formwork(['init', path, '--sample']);
  expect((await planning('name', '订单金额')).stdout).toBe('order_amt\n');
  expect((await planning('derive', '--metric', 'sold_qty', '--period', 'mtd')).stdout).toBe('sold_qty_mtd\n');
  expect((await planning('aggregate', 'dws_x', '--metric', 'order_amt', '--by', 'dim_product.sku')).stderr).toContain(
    'more than once',
  );
  await planning('aggregate', 'dws_x', '--metric', 'sold_qty_mtd', '--by', 'dim_product.sku', '--load-on', 'sandbox');
  expect((await planning('query', 'dws_x', '--dialect', 'mysql')).stdout).toContain('DAYOFMONTH');
  expect((await formwork(['check', path, '--fix'])).stdout).toBe('No problems.\n');
});
