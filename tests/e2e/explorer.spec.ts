import { expect, test } from './app.ts';
import { editFromOutside, savedTables } from './outside-edit.ts';
import { expectAccessible, Workbench } from './pages/workbench.ts';

test('tables are created, renamed, duplicated and undone', async ({ app }) => {
  const page = await app.create();
  const workbench = new Workbench(page);
  await workbench.newTable('dwd.parcel', { description: '包裹' });

  await workbench.run('New table');
  const dialog = workbench.dialog('New table');
  const name = dialog.getByRole('textbox', { name: 'Name', exact: true });
  await name.fill('PARCEL');
  await expect(dialog.getByRole('alert')).toContainText('already a table named dwd.PARCEL');
  await dialog.getByRole('radio', { name: 'Mirror' }).check();
  await name.fill('1st_mirror');
  await expect(name).toHaveAttribute('aria-invalid', 'true');
  await expect(dialog.getByRole('button', { name: 'Create' })).toBeDisabled();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await workbench.chooseFor('parcel', 'Rename…');
  await workbench.enterName('shipment');
  await workbench.chooseFor('shipment', 'Duplicate');
  await expect(workbench.tabs).toHaveText(['shipment', 'shipment_copy']);
  expect(savedTables(app).shipment_copy.comment).toBe('包裹');

  await page.keyboard.press('ControlOrMeta+z');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(workbench.tabs).toHaveText(['parcel']);
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(workbench.item('shipment')).toBeVisible();
});

test('deleting a table first shows what depends on it, and undo restores its foreign keys', async ({ app }) => {
  const page = await app.create({ sample: true });
  const workbench = new Workbench(page);
  const before = savedTables(app);
  await workbench.chooseFor('dwd_orders', 'Delete…');
  const dialog = workbench.dialog(/^Delete .*dwd_orders/);
  await expect(dialog).toContainText('dwd_order_lines');
  await expect(dialog).toContainText('orders_mirror');
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(workbench.item('dwd_orders')).toBeHidden();
  expect(savedTables(app).dwd_order_lines.foreignKeys).toHaveLength(before.dwd_order_lines.foreignKeys.length - 1);

  await page.getByRole('button', { name: /^Undo: Delete/ }).click();
  await expect(workbench.item('dwd_orders')).toBeVisible();
  expect(savedTables(app)).toEqual(before);
});

test('tables move between folders and workspaces', async ({ app }) => {
  const page = await app.create({ sample: true });
  const workbench = new Workbench(page);
  await workbench.chooseFor('Facts', 'New folder…');
  await workbench.enterName('归档');
  await workbench.item('dim_customer').click();
  await workbench.item('dim_store').click({ modifiers: ['ControlOrMeta'] });
  await workbench.item('dim_store').dragTo(workbench.item('归档'));
  await expect(workbench.item('归档')).toHaveText(/归档\s+2/);
  await workbench.chooseFor('归档', 'Delete folder');
  await expect(workbench.item('dim_store')).toHaveAttribute('aria-level', '2');

  await expect(workbench.item('Main')).toBeHidden();
  await workbench.run('New workspace');
  await workbench.enterName('Lab');
  await workbench.item('Facts').dragTo(workbench.item('Lab'));
  await expect(workbench.item('Lab')).toHaveText(/Lab\s+4/);
  await workbench.chooseFor('Lab', 'Delete workspace');
  await expect(page.getByRole('alert')).toContainText('Lab');

  await workbench.chooseFor('Facts', 'Move to…');
  await page.getByRole('option', { name: 'Main', exact: true }).click();
  await workbench.chooseFor('Lab', 'Delete workspace');
  await expect(workbench.item('Main')).toBeHidden();
  await expect(workbench.item('dwd_orders')).toBeVisible();
});

test('the tree is worked from the keyboard, filtered and regrouped', async ({ app }) => {
  const page = await app.create({ sample: true });
  const workbench = new Workbench(page);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await workbench.tree.focus();
  await press('Home', 'ArrowLeft');
  await expect(workbench.item('dim_store')).toBeHidden();
  await press('ArrowRight', 'ArrowRight', 'Shift+ArrowDown');
  await expect(workbench.tree.getByRole('treeitem', { selected: true })).toHaveText([/dim_customer/, /dim_product/]);
  await press('Shift+F10');
  await expect(page.getByRole('menuitem', { name: 'Duplicate' })).toBeVisible();
  await expectAccessible(page);
  await press('Escape');
  await expect(workbench.tree).toBeFocused();

  await page.keyboard.type('LINES order');
  await expect(workbench.tree.getByRole('treeitem')).toHaveText([/Facts/, /dwd_order_lines/]);
  await press('Enter');
  await expect(workbench.activeTab).toHaveText('dwd_order_lines');
  await workbench.filter.clear();

  await page.getByRole('button', { name: 'View options' }).click();
  await workbench.choose('Group by kind');
  await expect(workbench.item('Dimension')).toHaveText(/Dimension\s+4/);
});

test('tabs follow outside edits, and they and the panes outlast a restart', async ({ app }) => {
  let page = await app.create({ sample: true });
  let workbench = new Workbench(page);
  for (const name of ['dim_store', 'dim_product', 'ods_orders']) await workbench.openTable(name);
  await workbench.tabs.last().dragTo(workbench.tabs.first());
  await editFromOutside(app, 'dim_store', (table) => (table.name = 'dim_shop'));
  await expect(workbench.tabs).toHaveText(['ods_orders', 'dim_shop', 'dim_product']);
  await workbench.run('Close tab');
  await page.getByRole('separator', { name: 'Resize: Sidebar' }).press('ArrowRight');
  await expect(page.getByRole('separator', { name: 'Resize: Sidebar' })).toHaveAttribute('aria-valuenow', '288');
  await (await workbench.search('quantity')).filter({ hasText: 'dwd_order_lines' }).click();
  await expect(workbench.activeTab).toHaveText('dwd_order_lines');

  page = await app.open();
  workbench = new Workbench(page);
  await expect(workbench.tabs).toHaveText(['dim_shop', 'dim_product', 'dwd_order_lines']);
  await expect(page.getByRole('separator', { name: 'Resize: Sidebar' })).toHaveAttribute('aria-valuenow', '288');
  await page.keyboard.press('F1');
  await expect(workbench.dialog('Keyboard shortcuts')).toContainText('New table');
  await expectAccessible(page);
});
