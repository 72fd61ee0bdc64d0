import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from './app.ts';
import { onDesktop } from './hosts.ts';
import { Connections, endlessQuery } from './pages/connections.ts';
import { expectAccessible, Workbench } from './pages/workbench.ts';

test('a new project is made, closed and reopened from the recent list', async ({ app }) => {
  const page = await app.open(null);
  const workbench = new Workbench(page);
  const create = async () => {
    await page.getByRole('button', { name: 'New project' }).click();
    await page.getByRole('textbox', { name: 'Name or path' }).fill('物流 parcels');
    await page.getByRole('radio', { name: 'Dev-Prod' }).check();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Create' }).click();
  };
  await create();
  await expect(page.getByRole('heading', { name: 'This project has no tables yet' })).toBeVisible();
  await workbench.newTable('parcel');
  await workbench.run('Close project');

  await create();
  await expect(workbench.dialog('New project').getByRole('alert')).toContainText('物流 parcels');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /^物流 parcels/ }).click();
  await expect(workbench.activeTab).toHaveText('parcel');
});

test('the sample opens, and theme and language outlast a restart', async ({ app }) => {
  let page = await app.open(null);
  await page.getByRole('button', { name: 'Explore the sample' }).click();
  const workbench = new Workbench(page);
  await expect(workbench.item('orders_mirror')).toBeVisible();
  await expectAccessible(page);
  await workbench.setTheme('Dark');
  await expectAccessible(page);
  await workbench.run('Settings');
  await page.getByRole('radio', { name: '简体中文' }).click();
  await expect(page.getByRole('dialog', { name: '设置' })).toBeVisible();

  page = await app.open(null);
  await expect(page.getByRole('button', { name: '体验示例项目' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await page.getByRole('button', { name: '体验示例项目' }).click();
  await page.getByRole('treeitem', { name: 'dwd_orders', exact: true }).click();
  await expect(page.getByRole('gridcell', { name: '订单编号' })).toBeVisible();
});

test('a file that is no project is refused in the dialog and left as it was', async ({ app }) => {
  test.skip(onDesktop, 'The desktop asks with a native dialog.');
  const path = join(app.folder, 'Formwork', 'list.formwork');
  mkdirSync(dirname(path));
  writeFileSync(path, 'shopping list');
  const page = await app.open(null);
  await page.getByRole('button', { name: 'Open project…' }).click();
  const box = page.getByRole('textbox', { name: 'Name or path' });
  await box.fill(app.projectPath);
  await box.press('Enter');
  await expect(page.getByRole('alert')).toContainText(`formwork serve "${app.projectPath}"`);
  await box.fill(`"${path}"`);
  await box.press('Enter');
  await expect(page.getByRole('alert')).toContainText('is not a Formwork project');
  expect(readFileSync(path, 'utf8')).toBe('shopping list');
});

test('the page says so when its backend stops', async ({ app }) => {
  test.skip(onDesktop, 'The desktop restarts its backend.');
  const page = await app.create();
  await expect(new Workbench(page).status).toContainText('Saved');
  app.host.server.kill();
  await expect(page.getByRole('alert')).toContainText('backend has stopped');
});

test('running work is stopped only after asking', async ({ app }) => {
  test.skip(onDesktop, 'The desktop asks with a native dialog.');
  const page = await app.create();
  const workbench = new Workbench(page);
  const sql = await new Connections(page).openConsole('Sandbox');
  await sql.start(endlessQuery);
  await page.waitForFunction(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })), null, {
    polling: 100,
  });
  const question = workbench.dialog('A SQL script is still running');
  await workbench.run('Close project');
  await question.getByRole('button', { name: 'Cancel' }).click();

  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
  await expect(sql.stopButton).toBeVisible();

  await workbench.run('Close project');
  await question.getByRole('button', { name: 'Stop and leave the project' }).click();
  await expect(page.getByRole('button', { name: 'Explore the sample' })).toBeVisible();
});
