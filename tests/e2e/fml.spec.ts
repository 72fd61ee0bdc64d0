import { Project } from '#main/project/project.ts';
import { expect, test } from './app.ts';
import { editFromOutside } from './outside-edit.ts';
import { TableEditor } from './pages/table-editor.ts';
import { expectAccessible } from './pages/workbench.ts';

async function openFml(app) {
  const page = await app.create({ sample: true });
  await page.getByRole('treeitem', { name: 'dim_store' }).click();
  const editor = new TableEditor(page);
  await editor.showPart('FML');
  const text = page.getByRole('textbox', { name: 'FML of the table' });
  async function saved() {
    const project = Project.open(app.projectPath);
    const table = project.documents.all('table').find(({ name }) => name === 'dim_store');
    await project.close();
    return table;
  }
  /** Puts the caret before the first word of the line. */
  async function goTo(start) {
    await text.locator('.cm-line', { hasText: new RegExp(`^\\s*${start}`) }).click();
    await page.keyboard.press('End');
    await page.keyboard.press('Home');
  }
  return { page, editor, text, saved, goTo, status: page.getByRole('main').getByRole('status') };
}

test('the text and the grid follow each other, and a rename keeps the column', async ({ app }) => {
  const { page, editor, text, saved, goTo, status } = await openFml(app);
  const before = await saved();
  await expect(text).toContainText('DIM TABLE');
  await goTo('store_id');
  await page.keyboard.type('the_');
  await expect(status).toHaveText('This edit renames store_id to the_store_id.');
  await expect(editor.ddl).toContainText('the_store_id');

  await goTo('opened_on');
  await page.keyboard.type('floor_m2 dec');
  await expect(page.getByRole('option', { name: 'DECIMAL' })).toBeVisible();
  await page.getByRole('option', { name: 'DECIMAL' }).click();
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.insertText(" WITH ('dict'='')");
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('mo');
  await page.getByRole('option', { name: /money/ }).click();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type(', ');
  await expect(status).toContainText('adds floor_m2');
  await expectAccessible(page);

  await editor.showPart('Columns');
  await editor.expectColumns(['the_store_id', 'store_name', 'region', 'floor_m2', 'opened_on']);
  await expect.poll(async () => (await saved()).columns.length).toBe(5);
  const after = await saved();
  expect(after.columns[0]).toEqual({ ...before.columns[0], name: 'the_store_id', formerNames: ['store_id'] });
  expect(after.columns[3]).toMatchObject({ type: { precision: 18, scale: 2 }, standardId: expect.any(String) });
  expect({ ...after, columns: [] }).toEqual({ ...before, columns: [] });

  await editor.setCell('region', 'Description', '大区');
  await editor.showPart('FML');
  await expect(text).toContainText("COMMENT '大区'");
  await expect(text).toContainText('PRIMARY KEY (the_store_id)');
});

test('text with an error is marked and kept, and once mended it spares edits made elsewhere', async ({ app }) => {
  const { page, editor, text, saved, goTo, status } = await openFml(app);
  await goTo('region');
  await page.keyboard.type('staff INTT, ');
  await expect(text.locator('.cm-lintRange-error')).toHaveText('INTT');
  await editor.showPart('Columns');
  await editFromOutside(app, 'dim_store', (table) => (table.comment = 'From a teammate'));
  await editor.showPart('FML');
  await status.getByRole('button', { name: /Not applied. Line 4: “intt” is not a known type/ }).click();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Delete');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(text).toContainText('From a teammate');
  await expect.poll(async () => (await saved()).columns[2].name).toBe('staff');

  await goTo('staff');
  await page.keyboard.type('x');
  await page.getByRole('button', { name: 'Discard' }).click();
  await expect(text).not.toContainText('xstaff');
});

test('deleting a column that others depend on asks first', async ({ app }) => {
  const { page, text, saved } = await openFml(app);
  await text.click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText('CREATE DIM TABLE dim_store (store_name STRING)');
  await page.getByRole('button', { name: 'Apply' }).click();
  const dialog = page.getByRole('alertdialog').or(page.getByRole('dialog'));
  await expect(dialog).toContainText('store_id');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  expect((await saved()).columns).toHaveLength(4);
  await page.getByRole('button', { name: 'Apply' }).click();
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect.poll(async () => (await saved()).columns.length).toBe(1);
});

test('a long text is checked at a pause in typing, and applies without waiting for one', async ({ app }) => {
  const { page, text, saved, goTo, status } = await openFml(app);
  const extra = (_, at) => ({
    id: `c${at}`,
    name: `extra_${at}`,
    type: { kind: 'int' },
    comment: 'One of many columns',
  });
  await editFromOutside(app, 'dim_store', (table) => table.columns.push(...Array.from({ length: 600 }, extra)));
  await expect(text).toContainText('extra_0');
  await goTo('region');
  await page.keyboard.type('staff INTT, ');
  await expect(text.locator('.cm-lintRange-error')).toHaveText('INTT');
  await expect(status).toContainText('“intt” is not a known type');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Backspace', 'Escape', 'ControlOrMeta+Enter'])
    await page.keyboard.press(key);
  await expect.poll(async () => (await saved()).columns[2].name).toBe('staff');
  await expect(text.locator('.cm-lintRange-error')).toHaveCount(0);
});
