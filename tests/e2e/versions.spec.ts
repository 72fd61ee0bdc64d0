import { expect, test } from './app.ts';
import { editFromOutside, savedTables } from './outside-edit.ts';
import { expectAccessible, Workbench } from './pages/workbench.ts';

test('a table is submitted, changed, compared and restored', async ({ app }) => {
  const page = await app.create({ sample: true });
  const workbench = new Workbench(page);
  const original = savedTables(app).dim_store;
  await workbench.openTable('dim_store');
  await workbench.submit('First design');
  await workbench.expectState('dim_store', 'In production');

  await editFromOutside(app, 'dim_store', (table) => {
    Object.assign(table.columns[1], { name: 'shop_title', type: { kind: 'varchar', length: 333 } });
  });
  await workbench.expectState('dim_store', 'Modified');
  await workbench.submit('Longer titles');
  const versions = (await workbench.showPanel('Versions')).getByRole('listitem');
  await expect(versions).toHaveText([/Version 2.*In production.*Longer titles/s, /Version 1.*First design/s]);

  await versions.first().getByRole('button', { name: 'Compare' }).click();
  const dialog = workbench.dialog('Compare versions of dim_store');
  await expect(dialog.getByRole('listitem')).toHaveText([
    new RegExp(`${original.columns[1].name}\\s*shop_title.*varchar\\(333\\)`, 's'),
  ]);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Restore version 1' }).click();
  await workbench.expectState('dim_store', 'Modified');
  expect(savedTables(app).dim_store).toEqual(original);
});

test('in Dev-Prod mode, submitted tables wait to be published', async ({ app }) => {
  const workbench = new Workbench(await app.create({ sample: true, mode: 'dev-prod' }));
  await workbench.chooseFor('Dimensions', 'Select its tables');
  await workbench.submit('The dimensions');
  await workbench.expectState('dim_product', 'Submitted');
  await expect(workbench.status).toContainText('4 waiting to be published');
});

test('an error blocks Submit, and its problem leads to the table', async ({ app }) => {
  const page = await app.create({ sample: true });
  const workbench = new Workbench(page);
  await editFromOutside(app, 'dim_store', (table) => (table.columns[1].name = table.columns[2].name = 'twin'));
  await workbench.run('Check the project');
  const problems = page.getByRole('tabpanel', { name: 'Problems' });
  await problems.getByRole('button', { name: /twin/ }).first().click();
  await expect(workbench.activeTab).toHaveText('dim_store');

  await workbench.run('Submit');
  const dialog = workbench.dialog('Submit');
  await dialog.getByRole('textbox', { name: 'Remarks' }).fill('Try');
  await expect(dialog).toContainText('twin');
  await expect(dialog.getByRole('button', { name: 'Submit', exact: true })).toBeDisabled();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await problems.getByRole('radio', { name: 'This table' }).click();
  await editFromOutside(app, 'dim_store', (table) => (table.columns[1].name = 'single'));
  await expect(problems).toContainText('No problems in this table');
});
