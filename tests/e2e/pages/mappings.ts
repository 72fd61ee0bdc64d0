import { expect } from '@playwright/test';
import { rowsOf } from './connections.ts';
import { Workbench } from './workbench.ts';

export class MappingPage {
  constructor(page) {
    this.page = page;
    this.workbench = new Workbench(page);
    this.editor = page.getByRole('main');
    this.results = this.editor.getByRole('region', { name: 'Preview and results' });
    this.tables = this.results.getByRole('listbox', { name: 'Tables' }).getByRole('option');
    this.status = this.results.getByRole('status').first();
  }

  button(name) {
    return this.editor.getByRole('button', { name, exact: true });
  }

  field(name) {
    return this.editor.getByLabel(name, { exact: true }).filter({ visible: true });
  }

  async open(name) {
    await this.workbench.showSection('Mappings');
    await this.page.getByRole('list', { name: 'Mappings' }).getByRole('button', { name }).click();
  }

  async create(name, route) {
    await this.workbench.run('New mapping');
    const dialog = this.workbench.dialog('New mapping');
    await dialog.getByRole('radio', { name: route }).check();
    await this.workbench.enterName(name);
    await expect(this.workbench.activeTab).toContainText(name);
  }

  async fill(fields) {
    for (const [name, text] of Object.entries(fields)) {
      await this.field(name).fill(text);
      await this.field(name).blur();
    }
  }

  set(name, label) {
    return this.field(name).selectOption({ label });
  }

  showPane(name) {
    return this.results.getByRole('tab', { name }).click();
  }

  async preview() {
    await this.button('Preview').click();
    await expect(this.status).toContainText('What a run would do', { timeout: 30_000 });
  }

  async run(outcome) {
    await this.button('Run').click();
    await expect(this.status).toContainText(outcome, { timeout: 30_000 });
  }

  rows() {
    return rowsOf(this.results.getByRole('table', { name: 'Rows' }));
  }
}
