import { Project } from '#main/project/project.ts';
import { saveProject, usualTables } from '../../bench/usual-schema.ts';
import { expect, test } from './app.ts';
import { onDesktop } from './hosts.ts';
import { editFromOutside, savedTables } from './outside-edit.ts';
import { ScenePage } from './pages/diagram.ts';
import { expectAccessible } from './pages/workbench.ts';

async function savedDiagram(app, name) {
  const project = Project.open(app.projectPath);
  const diagram = project.documents.all('diagram').find((candidate) => candidate.name === name);
  const names = new Map(project.documents.summaries('table').map((table) => [table.id, table.name]));
  await project.close();
  return { ...diagram, places: Object.fromEntries(diagram.nodes.map(({ id, x, y }) => [names.get(id), { x, y }])) };
}

async function diagramOf(app, tables) {
  const diagram = new ScenePage(await app.create({ sample: true }));
  await diagram.createDiagram('Shop', tables);
  const saved = async () => (await diagram.workbench.saved(), savedDiagram(app, 'Shop'));
  return { diagram, page: diagram.page, workbench: diagram.workbench, saved };
}

test('tables are dragged in, moved together, undone, and still there after a restart', async ({ app }) => {
  const { diagram, page, workbench, saved } = await diagramOf(app, []);
  await expectAccessible(page);
  await workbench.item('dim_store').dragTo(diagram.canvas, { targetPosition: { x: 80, y: 60 } });
  await workbench.item('dwd_orders').dragTo(diagram.canvas, { targetPosition: { x: 480, y: 60 } });
  await expect(diagram.cards).toHaveCount(2);
  const dropped = (await saved()).places;
  expect(dropped.dwd_orders).toEqual({ x: dropped.dim_store.x + 400, y: dropped.dim_store.y });

  const { x, y } = await diagram.canvas.boundingBox();
  await page.keyboard.down('Shift');
  await diagram.drag({ x: x + 40, y: y + 40 }, { x: x + 600, y: y + 200 });
  await page.keyboard.up('Shift');
  await expect(diagram.selection).toContainText('2 selected');
  await diagram.moveCard('dim_store', 40, 80);
  const moved = (await saved()).places;
  for (const name of ['dim_store', 'dwd_orders'])
    expect(moved[name]).toEqual({ x: dropped[name].x + 40, y: dropped[name].y + 80 });

  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  expect((await saved()).places.dim_store.x).toBe(moved.dim_store.x + 16);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(async () => (await saved()).places).toEqual(moved);
  await expectAccessible(page);

  const reopened = new ScenePage(await app.open());
  await expect(reopened.row('dwd_orders', 'amount')).toBeVisible();
  expect((await savedDiagram(app, 'Shop')).places).toEqual(moved);
});

test('a foreign key is drawn, edited and deleted on the canvas', async ({ app }) => {
  const { diagram, page, workbench } = await diagramOf(app, ['dim_store', 'ods_orders']);
  const keys = async () => (await workbench.saved(), savedTables(app).ods_orders.foreignKeys);
  await diagram.drawKey(['dim_store', 'store_id'], ['ods_orders', 'store_id']);
  await expect(diagram.selection).toContainText('ods_orders (store_id) → dim_store (store_id)');
  expect(await keys()).toEqual([{ columns: ['store_id'], table: 'dim_store', references: ['store_id'] }]);

  await diagram.drawKey(['ods_orders', 'store_id'], ['dim_store']);
  await expect(page.getByText('ods_orders already has this foreign key.')).toBeVisible();

  await page.keyboard.press('Escape');
  const beforeLayout = await diagram.headerOf('dim_store');
  await diagram.button('Lay out').click();
  await expect.poll(() => diagram.headerOf('dim_store')).not.toEqual(beforeLayout);
  expect((await diagram.headerOf('dim_store')).x).toBeLessThan((await diagram.headerOf('ods_orders')).x);
  await diagram.clickWireAt('ods_orders', 'store_id');
  await page.keyboard.press('Enter');
  const dialog = workbench.dialog('Edit foreign key');
  await dialog.getByRole('textbox', { name: 'Name' }).fill('fk_sold_at');
  await dialog.getByRole('combobox', { name: 'On delete' }).selectOption({ label: 'CASCADE' });
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await workbench.saved();
  expect(app.cli('export', '--format', 'postgres')).toMatch(/fk_sold_at"? FOREIGN KEY .* ON DELETE CASCADE/);

  await page.keyboard.press('Delete');
  expect(await keys()).toEqual([]);
  await page.getByRole('button', { name: 'Restore' }).click();
  expect(await keys()).toHaveLength(1);
});

test('a doubtful key is shown before it is made', async ({ app }) => {
  const { diagram, workbench } = await diagramOf(app, ['dim_store', 'ods_orders']);
  await diagram.drawKey(['ods_orders', 'quantity'], ['dim_store', 'region']);
  const dialog = workbench.dialog('Add foreign key');
  await expect(dialog.getByRole('note')).toHaveText([/quantity is int/, /not a key of dim_store/]);
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  expect(savedTables(app).ods_orders.foreignKeys).toEqual([]);
});

test('a group carries its tables, and groups and notes are in the exports', async ({ app }) => {
  const { diagram, page, workbench, saved } = await diagramOf(app, ['dim_store', 'dim_customer', 'dwd_orders']);
  await diagram.select('dim_store');
  await diagram.select('dim_customer', { modifiers: ['Shift'] });
  await page.keyboard.press('g');
  await workbench.enterName('维度 <A&B>');
  const before = (await saved()).places;
  await page.keyboard.press('Shift+ArrowLeft');
  const after = (await saved()).places;
  expect(
    Object.keys(before)
      .filter((name) => after[name].x === before[name].x - 40)
      .sort(),
  ).toEqual(['dim_customer', 'dim_store']);

  await page.keyboard.press('Escape');
  await diagram.canvas.click({ button: 'right', position: { x: 20, y: 20 } });
  await workbench.choose('Add note');
  await page.getByRole('textbox', { name: 'Note' }).pressSequentially('Loaded nightly', { delay: 20 });
  await page.keyboard.press('Escape');
  expect((await saved()).notes).toMatchObject([{ text: 'Loaded nightly' }]);

  test.skip(onDesktop, 'The rest saves a file, which goes through a native dialog there.');
  const svg = String(await diagram.exported('SVG'));
  const parsed = await page.evaluate(
    (text) => new DOMParser().parseFromString(text, 'image/svg+xml').documentElement.textContent,
    svg,
  );
  expect(parsed.split('\n')).toEqual(expect.arrayContaining(['维度 <A&B>', 'Loaded nightly', 'dwd_orders', 'amount']));
  const png = await diagram.exported('PNG');
  expect(png.subarray(1, 4).toString()).toBe('PNG');
  expect(png.readUInt32BE(16)).toBe(Math.floor(2 * Number(/ width="([\d.]+)"/.exec(svg)[1])));
});

test('related tables, neighbours, search and levels of detail', async ({ app }) => {
  const { diagram, page } = await diagramOf(app, ['dwd_orders']);
  const faded = diagram.cards.filter({ has: page.locator('[style*=opacity]') });
  await diagram.select('dwd_orders');
  await page.keyboard.press('r');
  await expect(diagram.cards).toHaveCount(5);

  await diagram.select('dim_store');
  await page.keyboard.press('n');
  await expect(faded).toHaveCount(3);
  await page.keyboard.press('n');

  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('LINE_AMOUNT');
  await page.keyboard.press('Enter');
  await expect(diagram.selection).toContainText('dwd_order_lines');
  await page.keyboard.press('Escape');

  await diagram.editor.getByRole('radio', { name: 'Keys' }).click();
  await expect(diagram.card('dwd_order_lines').getByRole('listitem')).toHaveText([/order_id/, /line_no/, /product_id/]);
  await diagram.editor.getByRole('radio', { name: 'Names' }).click();
  await expect(diagram.canvas.getByRole('listitem')).toHaveCount(0);
});

test('follows the model, and removing a table from a diagram leaves the model alone', async ({ app }) => {
  const { diagram, page, workbench } = await diagramOf(app, ['dim_store', 'ods_orders']);
  await editFromOutside(app, 'dim_store', ({ columns }) => (columns[1].name = '门店名称'));
  await expect(diagram.row('dim_store', '门店名称')).toBeVisible();

  await workbench.chooseFor('ods_orders', 'Delete…');
  await workbench.dialog('Delete').getByRole('button', { name: 'Delete' }).click();
  await expect(diagram.cards).toHaveCount(1);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(diagram.cards).toHaveCount(2);

  await diagram.select('dim_store');
  await page.keyboard.press('Delete');
  await expect(diagram.cards).toHaveCount(1);
  await workbench.saved();
  expect(savedTables(app).dim_store).toBeDefined();
});

test('in a diagram of 600 tables, only those in view are in the page', async ({ app }) => {
  const tables = usualTables({ tables: 600, columns: 20 });
  await saveProject(app.projectPath, tables);
  const diagram = new ScenePage(await app.open());
  await diagram.createDiagram('Shop');
  await diagram.button('Add all tables').click();
  await expect.poll(async () => (await savedDiagram(app, 'Shop')).nodes.length).toBe(600);
  await expect(diagram.cards).toHaveCount(0);

  await diagram.search.fill(tables[321].name);
  await diagram.search.press('Enter');
  await expect(diagram.row(tables[321].name, 'id')).toBeInViewport();
  expect(await diagram.cards.count()).toBeLessThan(20);
});

test('a cancelled layout or drag changes nothing', async ({ app }) => {
  const { diagram, page, saved } = await diagramOf(app, ['dim_store', 'dwd_orders']);
  const before = await saved();
  const { x, y } = await diagram.headerOf('dim_store');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 100, { steps: 3 });
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await diagram.headerOf('dim_store')).toEqual({ x, y });

  // The worker never hears of its task, so it stays busy.
  await page.evaluate(() => void (Worker.prototype.postMessage = () => {}));
  await diagram.button('Lay out').click();
  await expect.poll(() => page.workers().length).toBe(1);
  await diagram.button('Cancel').click();
  await expect.poll(() => page.workers().length).toBe(0);
  expect(await saved()).toEqual(before);
});

test('a note is resized, and a diagram is renamed, deleted and restored', async ({ app }) => {
  const { diagram, page, workbench, saved } = await diagramOf(app, []);
  await diagram.button('Add note').click();
  const input = page.getByRole('textbox', { name: 'Note' });
  await input.fill('To do');
  const { x, y, width, height } = await input.boundingBox();
  await page.keyboard.press('Escape');
  const corner = { x: x + width - 4, y: y + height - 4 };
  await diagram.drag(corner, { x: corner.x + 80, y: corner.y + 40 });
  expect((await saved()).notes).toMatchObject([{ text: 'To do', width: width + 80, height: height + 40 }]);

  await workbench.showSection('Diagrams');
  const listed = (name) => page.getByRole('list', { name: 'Diagrams' }).getByRole('button', { name });
  await listed('Shop').press('F2');
  await workbench.enterName('门店');
  await expect(workbench.activeTab).toContainText('门店');
  await listed('门店').press('Delete');
  await expect(listed('门店')).toBeHidden();
  await page.getByRole('button', { name: 'Restore' }).click();
  await expect(listed('门店')).toBeVisible();
  expect((await savedDiagram(app, '门店')).notes).toHaveLength(1);
});
