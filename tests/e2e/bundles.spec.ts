import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from './app.ts';
import { cli, onDesktop } from './hosts.ts';
import { ExportDialog, ImportDialog } from './pages/transfer.ts';
import { expectAccessible, Workbench } from './pages/workbench.ts';

/** Runs commands on another project, or with no name on the test's own. */
function commandsOn(app, name) {
  const path = name ? join(app.folder, `${name}.formwork`) : app.projectPath;
  const run = (args, input) =>
    execFileSync(process.execPath, [cli, args[0], path, ...args.slice(1)], { env: app.env, input, encoding: 'utf8' });
  return { take: (text) => run(['import', '-'], text), bundle: () => run(['export', '--format', 'bundle']) };
}

test('conflicts and same names are decided one by one, and the merge is one undo step', async ({ app }) => {
  const [me, ann] = [commandsOn(app), commandsOn(app, 'ann')];
  me.take('CREATE TABLE parcel (id int, wt int, memo text); CREATE TABLE van (id int);');
  ann.take(me.bundle());
  me.take(`ALTER TABLE parcel RENAME COLUMN wt TO weight; COMMENT ON COLUMN parcel.memo IS '司机填写的备注，最多两百字';
    CREATE TABLE depot (id int, city text);`);
  ann.take(`ALTER TABLE parcel RENAME COLUMN wt TO grams; ALTER TABLE parcel DROP COLUMN memo;
    CREATE TABLE depot (id int, region text);`);

  const page = await app.open();
  const importing = new ImportDialog(page);
  const { dialog } = importing;
  await expect(page.getByRole('banner')).toBeVisible();
  await importing.drop('from-ann.json', ann.bundle());
  const name = dialog.getByRole('group', { name: 'parcel, columns › weight › name' });
  await expect(name).toContainText(/Mine\s+weight\s*Theirs\s+grams/);
  await expect(dialog.getByRole('button', { name: /^Import/ })).toBeDisabled();
  await expectAccessible(page);
  await name.getByRole('radio', { name: 'Theirs' }).check();
  await dialog.getByRole('group', { name: 'memo' }).getByRole('radio', { name: 'Mine' }).check();
  await dialog.getByRole('radio', { name: 'Match' }).click();
  await importing.apply();

  const columns = () =>
    JSON.parse(app.cli('tables', '--json'))
      .flatMap((table) => table.columns.map((column) => `${table.name}.${column.name}`))
      .sort();
  expect(columns()).toEqual([
    'depot.city',
    'depot.id',
    'depot.region',
    'parcel.grams',
    'parcel.id',
    'parcel.memo',
    'van.id',
  ]);
  await importing.drop('from-ann.json', ann.bundle());
  await expect(dialog).toContainText('The project already has all of this.');
  await page.keyboard.press('Escape');
  await new Workbench(page).run('Undo');
  await expect.poll(columns).toEqual(['depot.city', 'depot.id', 'parcel.id', 'parcel.memo', 'parcel.weight', 'van.id']);
});

test.describe(() => {
  test.skip(onDesktop, 'These use a browser’s downloads and pages.');

  test('a folder is saved as a bundle', async ({ app }) => {
    const page = await app.create({ sample: true });
    const exporting = new ExportDialog(page);
    await new Workbench(page).run('Export a bundle');
    const scope = exporting.dialog.getByRole('combobox', { name: 'What to export' });
    const label = await scope.getByRole('option', { name: 'Folder' }).first().textContent();
    await expect(exporting.text).toContainText('"bundle": "formwork"');
    await scope.selectOption({ label: label.trim() });
    const download = page.waitForEvent('download');
    await exporting.save();
    const folder = label.split('·')[1].trim();
    expect((await download).suggestedFilename()).toBe(`${folder}.bundle.json`);
    expect(readFileSync(await (await download).path(), 'utf8')).toBe(
      app.cli('export', '--format', 'bundle', '--folder', folder),
    );
  });

  test('the dictionary is searchable, fetches nothing, and keeps comments as text', async ({ app, chromium }) => {
    const comment = '<script>document.title = 1</script> <img src=x> =1+1 重量';
    commandsOn(app).take(`CREATE TABLE depot (id int PRIMARY KEY);
      CREATE TABLE parcel (wt int, depot_id int REFERENCES depot); COMMENT ON COLUMN parcel.wt IS '${comment}';`);
    const path = join(app.folder, 'dictionary.html');
    writeFileSync(path, app.cli('export', '--format', 'html'));
    const page = await (await chromium.newContext()).newPage();
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    await expect(page.getByRole('img', { name: 'Overview' })).toBeVisible();
    await expectAccessible(page);

    const headings = page.getByRole('heading', { level: 3 });
    await page.getByRole('searchbox').fill('重量 WT');
    await expect(headings).toHaveText(['parcel']);
    await expect(page.locator('tr.hit')).toContainText(comment);
    await page.getByRole('main').getByRole('link', { name: 'depot (id)' }).click();
    await expect(headings.filter({ hasText: 'depot' })).toBeInViewport();
    await page.getByRole('searchbox').fill('nowhere');
    await expect(page.getByRole('status')).toHaveText('Nothing matches.');
    await expect(page).toHaveTitle('shop · Data dictionary');
    expect(requests.filter((url) => !url.startsWith(pathToFileURL(path).href))).toEqual([]);
    await page.context().close();
  });
});
