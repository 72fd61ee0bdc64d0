import { expect } from '@playwright/test';

/** The Publish dialog, from its settings to the end of a run. */
export class PublishDialog {
  constructor(page) {
    this.page = page;
    this.dialog = page.getByRole('dialog', { name: /^Publish (?!no\.)/ });
    this.plan = this.dialog.getByRole('region', { name: 'Plan' });
    this.summary = this.dialog.getByRole('status', { name: 'Plan' });
    this.sql = this.dialog.getByRole('textbox', { name: 'SQL' });
    this.query = this.dialog.getByRole('textbox', { name: 'AS SELECT' });
    this.log = this.dialog.getByRole('log');
    this.publishButton = this.button('Publish');
  }

  /** Opens it for the selected tables, else the open one, else all. */
  static async open(page) {
    await page.getByRole('banner').getByRole('button', { name: 'Publish' }).click();
    const dialog = new PublishDialog(page);
    await dialog.planned();
    return dialog;
  }

  button(name) {
    return this.dialog.getByRole('button', { name, exact: true });
  }

  setting(name) {
    return this.dialog.getByRole('combobox', { name, exact: true });
  }

  async planned() {
    await expect(this.summary).toHaveAttribute('aria-busy', 'false', { timeout: 90_000 });
  }

  /** `set('Mode', 'Delete and Recreate')` */
  async set(name, label) {
    await this.setting(name).selectOption({ label });
    await this.planned();
  }

  /** `chooseTarget('PostgreSQL', 'warehouse')`; the Sandbox's engine and instance are both `Sandbox`. */
  async chooseTarget(engine, instance = engine) {
    await this.setting('Engine type').selectOption({ label: engine });
    await this.set('Instance', instance);
  }

  /** Every table, or those that match a filter. */
  async chooseTables(filter = '') {
    await this.button('Choose the tables to publish').click();
    const chooser = this.page.getByRole('dialog', { name: 'Choose the tables to publish' });
    const all = chooser.getByRole('checkbox', { name: 'Select all' });
    await all.check();
    await all.uncheck();
    await chooser.getByLabel('Filter tables').fill(filter);
    await all.check();
    await chooser.getByRole('button', { name: 'Use these tables' }).click();
    await this.planned();
  }

  async confirmStep(words) {
    await this.plan.getByRole('checkbox', { name: words }).check();
  }

  drift(words) {
    return this.plan.getByRole('group', { name: words });
  }

  /** Publishes and waits for the outcome, leaving the log on screen. */
  async run(outcome = 'Succeeded') {
    await this.publishButton.click();
    await expect(this.button('Done')).toBeVisible({ timeout: 120_000 });
    await expect(this.dialog.getByRole('status').first(), await this.log.innerText()).toHaveText(outcome);
  }

  async publish() {
    await this.run();
    await this.close();
  }

  async expectNothingToChange() {
    await expect(this.summary).toContainText('Nothing to change');
  }

  async close() {
    await this.button('Close').click();
    await expect(this.dialog).toBeHidden();
  }
}
