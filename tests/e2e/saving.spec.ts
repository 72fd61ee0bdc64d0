import { execFileSync } from 'node:child_process';
import { expect, test } from './app.ts';
import { onDesktop } from './hosts.ts';
import { editFromOutside, savedTables } from './outside-edit.ts';
import { TableEditor } from './pages/table-editor.ts';
import { expectAccessible, Workbench } from './pages/workbench.ts';

test('on a full disk, edits stay on the screen, are not called saved, and are saved once there is room', async ({
  app,
}) => {
  test.skip(onDesktop || process.platform !== 'linux', 'It limits the size of the server’s files with prlimit.');
  const page = await app.create({ sample: true });
  const [workbench, editor] = [new Workbench(page), new TableEditor(page)];
  const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${app.host.server.pid}`, `--fsize=${bytes}:`]);
  const savedNames = () => savedTables(app).dim_store.columns.map(({ name }) => name);
  const bar = page.getByRole('alert').filter({ hasText: 'only in this window' });
  await workbench.openTable('dim_store');

  limitFiles(0);
  await editor.setCell('store_name', 'Name', 'shop_name');
  await expect(workbench.status).toContainText('Cannot save');
  await editor.setCell('shop_name', 'Name', 'outlet_name');
  await expect(bar).toContainText(/2 edits.*cannot be written/);
  await expect(editor.row('outlet_name')).toBeVisible();
  await expectAccessible(page);
  expect(savedNames()).toContain('store_name');
  limitFiles('unlimited');
  await workbench.saved();
  expect(savedNames()).toContain('outlet_name');

  limitFiles(0);
  await editor.setCell('outlet_name', 'Name', 'mistake');
  await bar.getByRole('button', { name: 'Discard' }).click();
  await workbench.dialog('Discard 1 edit?').getByRole('button', { name: 'Discard' }).click();
  await expect(editor.row('outlet_name')).toBeVisible();
  await workbench.saved();
});

test('text being typed is not called saved, and outlasts another process’s edit of the same field', async ({ app }) => {
  const page = await app.create({ sample: true });
  const workbench = new Workbench(page);
  await workbench.openTable('dim_store');
  const name = page.getByRole('textbox', { name: 'Table name' });
  await name.press('End');
  await page.keyboard.type('_mine');
  await expect(workbench.status).toContainText('Editing…');
  await editFromOutside(app, 'dim_store', (table) => (table.name = 'dim_theirs'));
  await expect(workbench.activeTab).toHaveText('dim_theirs');
  await expect(name).toHaveValue('dim_store_mine');
  await name.press('Enter');
  await workbench.saved();
  expect(savedTables(app)).toHaveProperty('dim_store_mine');
});
