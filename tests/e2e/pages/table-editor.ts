import { expect } from '@playwright/test';

const fields = ['Name', 'Type', 'Description', 'Key', 'Not null', 'Partition', 'Default', 'Display name'];

export class TableEditor {
  constructor(page) {
    this.page = page;
    this.grid = page.getByRole('grid', { name: 'Columns' });
    this.ddl = page.getByRole('textbox', { name: 'DDL' });
  }

  row(column) {
    return this.grid.getByRole('row').filter({ has: this.page.locator('.name').getByText(column, { exact: true }) });
  }

  cell(column, field) {
    return this.row(column).getByRole('gridcell').nth(fields.indexOf(field));
  }

  async expectColumns(names) {
    await expect(this.grid.locator('.name .mono')).toHaveText(names);
  }

  async setCell(column, field, text) {
    await this.cell(column, field).click();
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
  }

  /** Types each row as a person does: cells apart by Tab, rows by Enter. */
  async addColumns(...rows) {
    await this.page.getByRole('button', { name: 'Add column' }).click();
    for (const cells of rows) {
      for (const [position, text] of cells.entries()) {
        await this.page.keyboard.type(text);
        await this.page.keyboard.press(position < cells.length - 1 ? 'Tab' : 'Enter');
      }
    }
  }

  async paste(text) {
    await this.page.evaluate((words) => navigator.clipboard.writeText(words), text);
    await this.page.keyboard.press('ControlOrMeta+V');
  }

  showPart(name) {
    return this.page.getByRole('tablist', { name: 'Parts of the table' }).getByRole('tab', { name }).click();
  }

  async pick(combobox, name) {
    await combobox.click();
    await this.page.keyboard.type(name);
    await this.page.keyboard.press('Enter');
  }

  showDdlFor(engine) {
    return this.page.getByRole('combobox', { name: 'DDL engine' }).selectOption({ label: engine });
  }
}
