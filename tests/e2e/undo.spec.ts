import { expect, test } from './app.ts';
import { savedTables } from './outside-edit.ts';
import { TableEditor } from './pages/table-editor.ts';
import { Workbench } from './pages/workbench.ts';

test('undo takes back typing first, then saved edits, and redo follows', async ({ app }) => {
  const page = await app.create({ sample: true });
  const editor = new TableEditor(page);
  await new Workbench(page).openTable('dim_store');
  await editor.cell('store_name', 'Name').click();
  await page.keyboard.press('F2');
  await page.keyboard.type('_full');
  await page.keyboard.press('Tab');
  await expect(editor.row('store_name_full')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor.row('store_name')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(editor.row('store_name_full')).toBeVisible();

  const name = page.getByRole('textbox', { name: 'Table name' });
  await name.press('End');
  await page.keyboard.type('x');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(name).toHaveValue('dim_store');
  await expect(editor.row('store_name_full')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor.row('store_name')).toBeVisible();
});

test('text still being typed is saved when its tab closes, and keys after a shortcut reach the palette', async ({
  app,
}) => {
  const page = await app.create({ sample: true });
  const workbench = new Workbench(page);
  await workbench.openTable('dim_store');
  await new TableEditor(page).cell('store_name', 'Name').click();
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('dim_product');
  await page.keyboard.press('Enter');
  await expect(workbench.activeTab).toHaveText('dim_product');

  await page.getByRole('textbox', { name: 'Table name' }).press('End');
  await page.keyboard.type('_v2');
  await page.keyboard.press('Alt+w');
  await expect(workbench.item('dim_product_v2')).toBeVisible();
  expect(savedTables(app).dim_store.columns.map(({ name }) => name)).toContain('store_name');
});

test('undo in the filter takes back typing, not the project’s last edit', async ({ app }) => {
  const page = await app.create();
  const workbench = new Workbench(page);
  await workbench.newTable('parcel');
  await expect(workbench.editor.locator(':focus')).toBeAttached();
  await workbench.filter.pressSequentially('zz');
  await expect(workbench.filter).toHaveValue('zz');
  for (let times = 0; times < 3; times++) await page.keyboard.press('ControlOrMeta+z');
  await expect(workbench.filter).toHaveValue('');
  expect(Object.keys(savedTables(app))).toEqual(['parcel']);
});

test('an editor that is slow to load leaves the focus where the user is typing', async ({ app }) => {
  const page = await app.create();
  const workbench = new Workbench(page);
  const { promise: typed, resolve: letLoad } = Promise.withResolvers();
  await page.route('**/TableEditor-*.js', (route) => typed.then(() => route.continue()));
  await workbench.newTable('parcel');
  await workbench.filter.pressSequentially('par');
  letLoad();
  await expect(new TableEditor(page).grid).toBeVisible();
  await page.keyboard.type('cel');
  await expect(workbench.filter).toHaveValue('parcel');
});
