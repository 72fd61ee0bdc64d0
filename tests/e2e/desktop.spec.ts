import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from './app.ts';
import { desktopCommand, onDesktop } from './hosts.ts';
import { Connections, endlessQuery } from './pages/connections.ts';
import { Desktop } from './pages/desktop.ts';
import { TableEditor } from './pages/table-editor.ts';
import { Workbench } from './pages/workbench.ts';

test.skip(!onDesktop, 'Needs Electron.');

test('projects are made and opened through the native menu and dialogs, and nowhere else', async ({ app }) => {
  const page = await app.open(null);
  const [desktop, workbench] = [new Desktop(app), new Workbench(page)];
  const choose = (...labels) => expect.poll(() => desktop.clickMenu(...labels)).toBe(true);
  await choose('File', 'New project…');
  const dialog = workbench.dialog('New project');
  const box = dialog.getByRole('textbox', { name: 'Name or path' });
  await box.fill(join(app.folder, 'typed.formwork'));
  await box.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('Choose it with Browse');
  expect(existsSync(join(app.folder, 'typed.formwork'))).toBe(false);

  const chosen = join(app.folder, '物流 parcels');
  await desktop.chooseInFileDialogs(chosen);
  await dialog.getByRole('button', { name: 'Browse…' }).click();
  await expect(box).toHaveValue(chosen);
  await box.press('Enter');
  await expect(page).toHaveTitle('物流 parcels – Formwork');

  app.cli('init');
  await desktop.chooseInFileDialogs(app.projectPath);
  await expect(dialog).toBeHidden();
  await choose('File', 'Open project…');
  await expect(page).toHaveTitle('shop – Formwork');
  await choose('File', 'Open recent', `${chosen}.formwork`);
  await expect(page).toHaveTitle('物流 parcels – Formwork');
});

test('quitting saves what is being typed', async ({ app }) => {
  const page = await app.create();
  await new Workbench(page).newTable('parcel');
  await page.getByRole('button', { name: 'Add column' }).click();
  await page.keyboard.type('half_typed');
  await new Desktop(app).quit();
  const [{ columns }] = JSON.parse(app.cli('tables', '--json'));
  expect(columns.map(({ name }) => name)).toContain('half_typed');
  expect(existsSync(`${app.projectPath}-wal`)).toBe(false);
});

test('quitting asks while work is running', async ({ app }) => {
  const page = await app.create();
  const desktop = new Desktop(app);
  const sql = await new Connections(page).openConsole('Sandbox');
  await sql.run('SELECT 1');
  await sql.start(endlessQuery);
  // The backend answers in turn, so by the time an edit is saved the window knows of the script.
  const workbench = new Workbench(page);
  await workbench.newTable('parcel');
  await workbench.saved();

  await desktop.answerQuestions('Keep running');
  await desktop.askToQuit();
  await expect.poll(() => desktop.questions()).toEqual(['A SQL script is still running']);
  await workbench.newTable('still_here');
  await desktop.answerQuestions('Stop and quit');
  await desktop.quit();
});

test('a second start hands its project to the first, as a double click does', async ({ app }) => {
  const page = await app.open(null);
  await expect(page.getByRole('button', { name: 'Explore the sample' })).toBeVisible();
  app.cli('init');
  const { executablePath, args } = desktopCommand('shop.formwork');
  await promisify(execFile)(executablePath, args, { env: app.env, cwd: app.folder });
  await expect(page).toHaveTitle('shop – Formwork');

  await new Workbench(page).run('Close project');
  await expect(page).toHaveTitle('Formwork');
  await new Desktop(app).inMain(
    ({ app }, path) => app.emit('open-file', new Event('open-file'), path),
    app.projectPath,
  );
  await expect(page).toHaveTitle('shop – Formwork');
});

test('a backend that dies is restarted on the same project', async ({ app }) => {
  const page = await app.create();
  const [workbench, editor] = [new Workbench(page), new TableEditor(page)];
  await workbench.newTable('parcel');
  await workbench.saved();
  await page.evaluate(() => window.formwork.onReply(({ type }) => type === 'lost' && (window.wasLost = true)));
  await new Desktop(app).killBackend();
  await page.waitForFunction(() => window.wasLost);
  await editor.addColumns(['after_restart']);
  await expect.poll(() => app.cli('tables', '--json')).toContain('after_restart');
});

test('the window comes back as it was, and on a display that exists', async ({ app }) => {
  await app.open(null);
  await new Desktop(app).quit();
  const statePath = join(app.folder, 'desktop', 'window.json');
  expect(JSON.parse(readFileSync(statePath, 'utf8'))).toMatchObject({ bounds: { width: expect.any(Number) } });

  const bounds = { x: 90_000, y: 90_000, width: 940, height: 600 };
  writeFileSync(statePath, JSON.stringify({ bounds, maximized: false }));
  await app.open(null);
  const { x, width } = await new Desktop(app).bounds();
  expect(x).toBeLessThan(10_000);
  expect(Math.abs(width - bounds.width)).toBeLessThan(20);
});
