import { expect, test } from './app.ts';
import { SqlConsole } from './pages/connections.ts';
import { MirrorEditor } from './pages/mirror.ts';
import { PublishDialog } from './pages/publish-dialog.ts';
import { TableEditor } from './pages/table-editor.ts';
import { ImportDialog } from './pages/transfer.ts';
import { Workbench } from './pages/workbench.ts';

const tables = `CREATE TABLE dwd_parcel (parcel_id BIGINT, wt INT, dock STRING);
CREATE TABLE parcel_scans (parcel_id BIGINT, grams INT) WITH ('connector' = 'datagen');`;

/** Never clicks, and never sets the focus: what Tab cannot reach, it cannot use. */
class Typist {
  constructor(page) {
    this.page = page;
    this.workbench = new Workbench(page);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  type(text) {
    return this.page.keyboard.insertText(text);
  }

  async tabTo(control) {
    await expect(control).toBeEnabled();
    const hasFocus = () => control.evaluate((element) => element.contains(document.activeElement));
    for (let presses = 0; presses < 40 && !(await hasFocus()); presses++) await this.press('Tab');
    expect(await hasFocus()).toBe(true);
  }

  async search(words) {
    const palette = this.workbench.dialog('Command palette');
    await this.press('ControlOrMeta+K');
    await expect(palette.getByRole('combobox')).toBeFocused();
    await this.type(words);
    await expect(palette.getByRole('option').first()).toContainText(words.replace('>', ''));
    await this.press('Enter');
    await expect(palette).toBeHidden();
  }

  /** Waits for a dialog to take the focus, and for it to close after `work`. */
  async inDialog(name, work) {
    const dialog = this.workbench.dialog(name);
    await expect(dialog.locator(':focus')).toBeVisible();
    await work(dialog);
    await expect(dialog).toBeHidden();
  }

  async pick(combobox, words) {
    await this.tabTo(combobox);
    await this.press('Enter');
    await expect(this.page.getByPlaceholder('Search…')).toBeFocused();
    await this.type(words);
    await this.press('Enter');
    await expect(combobox).toBeFocused();
  }

  async publish(confirmed = undefined) {
    const publish = new PublishDialog(this.page);
    await this.press('ControlOrMeta+Shift+U');
    await publish.planned();
    if (confirmed) {
      await this.tabTo(publish.plan.getByRole('checkbox', { name: confirmed }));
      await this.press('Space');
    }
    await this.tabTo(publish.publishButton);
    await this.press('Enter');
    await expect(publish.button('Done')).toBeFocused({ timeout: 120_000 });
    await expect(publish.dialog.getByRole('status').first()).toHaveText('Succeeded');
    await this.press('Enter');
    await expect(publish.dialog).toBeHidden();
  }

  async runSql(text) {
    const sql = new SqlConsole(this.page);
    await this.search('>Open SQL console');
    await expect(sql.editor).toBeFocused();
    await this.press('ControlOrMeta+A');
    await this.type(text);
    await this.press('ControlOrMeta+Enter');
    return sql;
  }
}

test('import, design, link, publish and rename, by keyboard alone', async ({ app }) => {
  test.setTimeout(400_000);
  const page = await app.open(null);
  const typist = new Typist(page);
  const { workbench } = typist;
  const [table, mirror] = [new TableEditor(page), new MirrorEditor(page)];
  const activeCell = page.getByLabel(/^\w+, row \d+$/);

  await test.step('create a project and import two tables', async () => {
    await typist.tabTo(page.getByRole('button', { name: 'New project' }));
    await typist.press('Enter');
    await typist.inDialog('New project', async () => {
      await typist.type('depot');
      await typist.press('Enter');
    });
    await expect(workbench.status).toContainText('0 tables');
    for (const statement of tables.split('\n')) {
      await typist.search('>Import pasted SQL');
      await typist.inDialog('Import', async (dialog) => {
        await expect(dialog.getByRole('textbox')).toBeFocused();
        await typist.type(statement);
        await typist.press('ControlOrMeta+Enter');
        await expect(new ImportDialog(page).tally).toContainText('1 new');
        await typist.press('ControlOrMeta+Enter');
      });
    }
  });

  await test.step('add a column, submit and publish', async () => {
    await typist.search('dwd_parcel');
    await expect(activeCell).toBeFocused();
    await typist.press('ArrowDown', 'ArrowDown', 'ArrowDown');
    await page.keyboard.type('depot_id');
    await typist.press('Enter');
    await table.expectColumns(['parcel_id', 'wt', 'dock', 'depot_id']);
    await typist.press('ControlOrMeta+Shift+S');
    await typist.inDialog('Submit', async () => {
      await typist.type('First design');
      await typist.press('ControlOrMeta+Enter');
    });
    await typist.publish();
    const sql = await typist.runSql(`INSERT INTO dwd_parcel VALUES (7, 1200, 'north', 'A'); SELECT wt FROM dwd_parcel`);
    await expect.poll(() => sql.rows()).toEqual([['1200']]);
  });

  await test.step('create a mirror and link its fields', async () => {
    await typist.press('Alt+N');
    await typist.inDialog('New table', async (dialog) => {
      await typist.type('parcel_mirror');
      await typist.press('Shift+Tab');
      const kind = dialog.getByRole('radio', { name: 'Mirror' });
      for (let presses = 0; presses < 7 && !(await kind.isChecked()); presses++) await typist.press('ArrowRight');
      await typist.press('Enter');
    });
    await expect(mirror.button('Select tables')).toBeVisible();
    await typist.search('>Mirror: Import from lines');
    await typist.inDialog('Import from lines', async (dialog) => {
      await expect(dialog.getByRole('textbox')).toBeFocused();
      await typist.type('parcel_id||BIGINT||Parcel\nweight||INT||Grams');
      await expect(dialog).toContainText('Adds 2 fields');
      await typist.press('ControlOrMeta+Enter');
    });
    await typist.search('>Mirror: Select tables');
    await typist.inDialog('Create association', async (dialog) => {
      await typist.pick(dialog.getByRole('combobox', { name: 'Streaming table' }), 'parcel_scans');
      await typist.pick(dialog.getByRole('combobox', { name: 'Offline table' }), 'dwd_parcel');
      await typist.tabTo(dialog.getByRole('button', { name: 'OK' }));
      await typist.press('Enter');
    });
    await expect(mirror.row('offline', 'wt')).toBeVisible();
    await typist.search('>Mirror: Automatic association');
    await mirror.expectLink('parcel_id', 'offline');
    await typist.tabTo(mirror.card('mirror'));
    await typist.press('End', 'Enter', 'ArrowRight', 'Home', 'ArrowDown', 'Enter');
    await mirror.expectLink('weight', 'offline');
  });

  await test.step('rename one column and drop another, and the row is still there', async () => {
    await typist.search('dwd_parcel');
    await expect(activeCell).toBeFocused();
    await typist.press('ControlOrMeta+Home', 'ArrowDown');
    await page.keyboard.type('weight_g');
    await typist.press('Enter', 'Shift+Space', 'Delete');
    await table.expectColumns(['parcel_id', 'weight_g', 'depot_id']);
    await typist.publish('dock');
    const sql = await typist.runSql('SELECT * FROM dwd_parcel');
    await expect.poll(() => sql.rows()).toEqual([['7', '1200', 'A']]);
  });
});
