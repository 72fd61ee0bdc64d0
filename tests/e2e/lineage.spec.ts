import { expect, test } from './app.ts';
import { editFromOutside } from './outside-edit.ts';
import { ScenePage } from './pages/diagram.ts';
import { expectAccessible } from './pages/workbench.ts';

test('lineage goes from the project to a table to a column, and follows the model', async ({ app }) => {
  const page = await app.create({ sample: true });
  const lineage = new ScenePage(page);
  const listed = (direction) => page.getByRole('region', { name: direction }).getByRole('button');

  await lineage.workbench.run('Show the project’s lineage');
  await expect(lineage.card('dws_data.lake_stores')).toContainText('stores_from_lake');
  await lineage.select('dwd_orders');
  await expect(listed('Downstream')).toHaveText([/dws_store_sales_1d/, /orders_mirror/, /ads_region_sales/]);

  await lineage.card('dws_store_sales_1d').dblclick();
  await lineage.row('dws_store_sales_1d', 'sales_amount').click();
  await expect(listed('Upstream')).toHaveText([
    /dwd_orders[^]*amount · Rows chosen by store_id, status, ordered_at/,
    /ods_orders/,
  ]);
  await expect(listed('Downstream')).toHaveText([/ads_region_sales[^]*sales_amount/]);
  await expectAccessible(page);

  await editFromOutside(app, 'dws_store_sales_1d', ({ query }) => {
    query.sql = 'SELECT sum(line_amount) AS sales_amount FROM dwd_order_lines, legacy.rates';
  });
  await expect(listed('Upstream')).toHaveText([/dwd_order_lines[^]*line_amount/, /ods_orders/]);
  await expect(lineage.card('legacy.rates')).toContainText('Not in the model');

  await lineage.workbench.chooseFor('orders_mirror', 'Show lineage');
  await expect(listed('Upstream')).toHaveText([/orders_stream/, /dwd_orders/, /ods_orders/]);
});

test('a project with no lineage says how to get some', async ({ app }) => {
  const lineage = new ScenePage(await app.create());
  await lineage.workbench.run('Show the project’s lineage');
  await expect(lineage.editor).toContainText('Give a table a defining query');
});
