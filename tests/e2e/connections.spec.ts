import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, test } from './app.ts';
import { ConnectionForm, Connections, endlessQuery, SqlConsole } from './pages/connections.ts';
import { expectAccessible, Workbench } from './pages/workbench.ts';

async function closedPort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  listener.close();
  return port;
}

test('the form takes a URL, explains a failed test, and keeps the password out of the project', async ({ app }) => {
  const page = await app.create();
  const connections = new Connections(page);
  const port = await closedPort();
  let form = await connections.newForm();
  await form.button('Save').click();
  await expect(form.dialog.getByRole('alert')).toHaveText([/a name/, /the host/]);
  await form.enterUrl(`mysql://ann:hunter2@127.0.0.1:${port}/shop`);
  await expect(form.field('Engine')).toContainText('MySQL');
  await expect(form.field('Host')).toHaveValue('127.0.0.1');
  await form.button('Test').click();
  await expect(form.dialog.getByRole('alert')).toContainText(`Nothing accepts connections at 127.0.0.1:${port}`);
  await expectAccessible(page);

  await form.dialog.getByRole('tab', { name: 'Development' }).click();
  await form.button('Add development target').click();
  await form.button('Save').click();
  await expect(form.dialog.getByRole('alert')).toContainText('same place as production');
  await form.field('Database').fill('shop_dev');
  await form.save();
  expect(JSON.parse(app.cli('connection list', '--json'))).toMatchObject([
    { name: 'shop', dev: { url: `mysql://ann@127.0.0.1:${port}/shop_dev` } },
  ]);

  await connections.choose('shop · Production', 'Edit…');
  form = new ConnectionForm(page);
  await expect(form.field('Password')).toHaveAttribute('placeholder', /Saved/);
  await form.field('Host').fill('other.test');
  await expect(form.dialog).toContainText('stays with the old server');
  await app.stop();
  expect(readFileSync(app.projectPath, 'latin1')).not.toContain('hunter2');
});

test('the console runs and stops SQL, and what it made can be browsed and pulled', async ({ app }) => {
  const page = await app.create();
  const [workbench, connections] = [new Workbench(page), new Connections(page)];
  const sql = await connections.openConsole('Sandbox');
  const made = `CREATE TABLE 仓库 (id bigint, note text); CREATE TABLE other (n int);
    INSERT INTO 仓库 VALUES (9007199254740993, '<b>x</b>'), (2, NULL); SELECT * FROM 仓库`;
  const rows = [
    ['9007199254740993', '<b>x</b>'],
    ['2', 'NULL'],
  ];
  expect(await sql.run(made)).toEqual(rows);
  await expectAccessible(page);

  await sql.start(endlessQuery);
  await sql.stopButton.click();
  await expect(sql.runButton).toBeVisible();

  await page.getByRole('button', { name: /^Sandbox Built-in/ }).click();
  await page.getByRole('button', { name: '仓库', exact: true }).click();
  await expect.poll(() => new SqlConsole(page).rows()).toEqual(rows);

  const pull = await connections.openPull('Sandbox');
  await pull.dialog.getByRole('checkbox', { name: 'other' }).uncheck();
  await pull.preview();
  await expect(pull.tables).toHaveText(/仓库.*2 columns.*New/);
  await pull.pull();
  await expect(workbench.item('仓库')).toBeVisible();
  await expect(workbench.item('other')).toBeHidden();
});
