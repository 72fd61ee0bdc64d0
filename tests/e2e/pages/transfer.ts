import { expect } from '@playwright/test';
import { Workbench } from './workbench.ts';

const asFile = ([name, contents]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(contents) });

export class ImportDialog {
  constructor(page) {
    this.page = page;
    this.dialog = page.getByRole('dialog', { name: 'Import' });
    this.tally = this.dialog.getByRole('status').filter({ hasText: 'unchanged' });
    this.rows = this.dialog.getByRole('listitem');
  }

  /** `files` maps names to their text or bytes. The dialog may already be open. */
  async pick(files) {
    if (!(await this.dialog.isVisible()))
      await this.page.getByRole('banner').getByRole('button', { name: 'Import' }).click();
    const chooser = this.page.waitForEvent('filechooser');
    await this.dialog.getByRole('button', { name: 'Choose files' }).click();
    await (await chooser).setFiles(Object.entries(files).map(asFile));
  }

  async paste(sql) {
    await new Workbench(this.page).run('Import pasted SQL');
    await this.dialog.getByRole('textbox', { name: 'Paste SQL' }).fill(sql);
    await this.dialog.getByRole('button', { name: 'Preview' }).click();
  }

  async drop(name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await this.page.dispatchEvent('body', 'dragover', { dataTransfer });
    await expect(this.page.getByText('Drop to import')).toBeVisible();
    await this.page.dispatchEvent('body', 'drop', { dataTransfer });
  }

  choose(setting, label) {
    return this.dialog.getByRole('combobox', { name: setting }).selectOption({ label });
  }

  show(part) {
    return this.dialog.getByRole('tab', { name: part }).click();
  }

  async apply() {
    await this.dialog.getByRole('button', { name: /^(Import|Delete) \d/ }).click();
    await expect(this.dialog).toBeHidden({ timeout: 30_000 });
  }
}

export class ExportDialog {
  constructor(page) {
    this.page = page;
    this.dialog = page.getByRole('dialog', { name: 'Export' });
    this.text = this.dialog.getByRole('textbox', { name: 'Exported text' });
    this.findings = this.dialog.getByRole('region', { name: 'What this format loses or refuses' });
  }

  chooseFormat(label) {
    return this.dialog.getByRole('combobox', { name: 'Format' }).selectOption({ label });
  }

  save() {
    return this.dialog.getByRole('button', { name: 'Save' }).click();
  }
}
