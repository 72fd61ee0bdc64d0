import { expect } from '@playwright/test';
import { Workbench } from './workbench.ts';

const cardNames = { streaming: 'Streaming table', mirror: 'Mirror table', offline: 'Offline table' };

/** The open mirror's canvas, its dialogs and its preview. A lane is `streaming`, `mirror` or `offline`. */
export class MirrorEditor {
  constructor(page) {
    this.page = page;
    this.workbench = new Workbench(page);
    this.editor = this.workbench.editor;
    this.preview = page.getByRole('grid', { name: 'Mirror Relationship Preview' });
    this.filter = this.editor.getByRole('searchbox', { name: 'Filter fields' });
  }

  button(name) {
    return this.editor.getByRole('button', { name, exact: true });
  }

  card(lane) {
    return this.editor.getByRole('grid', { name: cardNames[lane] });
  }

  row(lane, name) {
    return this.card(lane).getByRole('gridcell', { name, exact: true });
  }

  /** A line on the canvas. Its name ends with its quality. */
  line(field, side) {
    return this.editor.getByLabel(new RegExp(`^${field}, ${side} link`));
  }

  async expectLink(field, side, quality = 'Exact') {
    await expect(this.line(field, side)).toHaveAttribute('aria-label', new RegExp(`${quality}$`));
  }

  async confirm(dialog) {
    await dialog.getByRole('button', { name: 'OK' }).click();
    await expect(dialog).toBeHidden();
  }

  async #add(way) {
    await this.button('Add fields').click();
    await this.workbench.choose(way);
    return this.workbench.dialog(way);
  }

  async importSql(sql) {
    const dialog = await this.#add('Import from SQL');
    await dialog.getByRole('textbox').fill(sql);
    await this.confirm(dialog);
  }

  /** `name||TYPE||description` lines. */
  async importLines(lines) {
    const dialog = await this.#add('Import from lines');
    await dialog.getByRole('textbox').fill(lines);
    await this.confirm(dialog);
  }

  async addField(name, type) {
    const dialog = await this.#add('Add one field');
    await dialog.getByRole('textbox', { name: 'Field name' }).fill(name);
    await this.pick(dialog, 'Field type', type);
    await this.confirm(dialog);
  }

  async pick(dialog, label, option) {
    await dialog.getByRole('combobox', { name: label }).click();
    await this.page.keyboard.insertText(option);
    await this.page.getByRole('option', { name: option }).first().click();
  }

  async associate(streaming, offline) {
    await this.button('Select tables').click();
    const dialog = this.workbench.dialog(/association/);
    await this.pick(dialog, cardNames.streaming, streaming);
    await this.pick(dialog, cardNames.offline, offline);
    await this.confirm(dialog);
  }

  /** With near names or links to overwrite, a dialog opens first. */
  async linkByName() {
    await this.button('Automatic association').click();
  }

  async linkByClicks(side, column, field) {
    await this.row(side, column).click();
    await this.row('mirror', field).click();
  }

  async linkByDrag(side, column, field) {
    await this.row(side, column).getByRole('button').hover();
    await this.page.mouse.down();
    const { x, y, width, height } = await this.row('mirror', field).boundingBox();
    await this.page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Leaves the dialog open, for `confirm`. */
  async typeBatch(lines) {
    await this.button('Batch association').click();
    const dialog = this.workbench.dialog('Batch association');
    await dialog.getByRole('textbox').fill(lines);
    return dialog;
  }

  async deleteLink(field, side) {
    await this.row('mirror', field).click();
    await this.button(`Delete the ${side} link of ${field}`).click();
  }
}
