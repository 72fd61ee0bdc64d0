import { readFileSync } from 'node:fs';
import { expect, test } from './app.ts';
import { onDesktop } from './hosts.ts';
import { ExportDialog, ImportDialog } from './pages/transfer.ts';
import { expectAccessible, Workbench } from './pages/workbench.ts';

test('headings are corrected in the preview', async ({ app }) => {
  const page = await app.create();
  const importing = new ImportDialog(page);
  await importing.pick({
    'depot.csv': '仓库设计\n表名,属性,格式,说明\ndim_hub,code,varchar(8),枢纽代码\n,city,string,城市\n',
  });
  await expect(importing.dialog.getByText('Not read yet')).toBeVisible();
  await expect(importing.dialog.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  await expectAccessible(page);
  await importing.choose('Read “属性” as', 'Column');
  await importing.choose('Read “说明” as', 'Type');
  await expect(importing.dialog.getByRole('tabpanel')).toContainText('row 3, column D (说明)');
  await importing.choose('Read “格式” as', 'Type');
  await importing.choose('Read “说明” as', 'Description');
  await expect(importing.tally).toContainText('1 new');
  await importing.apply();
  expect(JSON.parse(app.cli('tables', '--json'))).toMatchObject([
    { name: 'dim_hub', columns: [{ name: 'code', type: 'varchar(8)', comment: '枢纽代码' }, { name: 'city' }] },
  ]);
});

test('the template imports, and its export changes nothing', async ({ app }) => {
  test.skip(onDesktop, 'Downloads go through a native dialog there.');
  const page = await app.create();
  const [workbench, importing, exporting] = [new Workbench(page), new ImportDialog(page), new ExportDialog(page)];
  async function downloaded(start) {
    const [file] = await Promise.all([page.waitForEvent('download'), start()]);
    return { [file.suggestedFilename()]: readFileSync(await file.path()) };
  }
  await page.getByRole('banner').getByRole('button', { name: 'Import' }).click();
  await importing.pick(
    await downloaded(() => importing.dialog.getByRole('button', { name: 'Excel template' }).click()),
  );
  await importing.apply();
  await expect(workbench.item('dim_customer')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+E');
  await exporting.chooseFormat('Excel');
  const exported = await downloaded(() => exporting.save());
  await expect(exporting.dialog).toBeHidden();
  await page.keyboard.press('ControlOrMeta+I');
  await expect(importing.dialog).toBeVisible();
  await importing.pick(exported);
  await expect(importing.tally).toHaveText('0 new · 0 changed · 2 unchanged');
});
