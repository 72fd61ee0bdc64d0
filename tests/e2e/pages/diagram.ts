import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { Workbench } from './workbench.ts';

const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** An ER diagram or the lineage view. */
export class ScenePage {
  constructor(page) {
    this.page = page;
    this.workbench = new Workbench(page);
    this.editor = this.workbench.editor;
    this.canvas = this.editor.getByRole('application', { name: /^(Diagram|Lineage)/ });
    this.cards = this.canvas.locator('[aria-roledescription=node]');
    this.selection = this.editor.getByRole('toolbar', { name: 'Selection' });
    this.search = this.editor.getByRole('textbox', { name: 'Find a table or column' });
  }

  button(name) {
    return this.editor.getByRole('button', { name, exact: true });
  }

  card(table) {
    return this.canvas.getByRole('group', { name: table, exact: true });
  }

  row(table, column) {
    return this.card(table).getByRole('listitem', { name: column, exact: true });
  }

  async createDiagram(name, tables = []) {
    await this.workbench.run('New diagram');
    await this.workbench.enterName(name);
    await expect(this.workbench.activeTab).toContainText(name);
    if (tables.length > 0) await this.addTables(tables);
  }

  async addTables(tables) {
    await this.button('Add tables').click();
    const dialog = this.workbench.dialog('Add tables');
    for (const name of tables) await dialog.getByRole('checkbox', { name, exact: true }).check();
    await dialog.getByRole('button', { name: /^Add \d/ }).click();
    for (const name of tables) await expect(this.card(name)).toBeVisible();
  }

  async headerOf(table) {
    const { x, y, width } = await this.card(table).boundingBox();
    return { x: x + width / 2, y: y + 8 };
  }

  async select(table, options = {}) {
    await this.card(table).click({ position: { x: 40, y: 8 }, ...options });
  }

  async drag(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 4 });
    await this.page.mouse.up();
  }

  async moveCard(table, dx, dy) {
    const from = await this.headerOf(table);
    await this.drag(from, { x: from.x + dx, y: from.y + dy });
  }

  /** Each end is `[table, column]`; the second may be a table alone. */
  async drawKey(from, [table, column]) {
    const source = await this.row(...from).boundingBox();
    const target = column ? middleOf(await this.row(table, column).boundingBox()) : await this.headerOf(table);
    await this.drag({ x: source.x + source.width - 2, y: middleOf(source).y }, target);
  }

  /** Clicks the wire where it meets a row's left side. */
  async clickWireAt(table, column) {
    const box = await this.row(table, column).boundingBox();
    await this.page.mouse.click(box.x - 16, middleOf(box).y);
  }

  async exported(format) {
    await this.button('Export picture').click();
    const downloading = this.page.waitForEvent('download');
    await this.workbench.choose(`Export as ${format}`);
    return readFile(await (await downloading).path());
  }
}
