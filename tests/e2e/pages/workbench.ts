import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** The window around every editor: sidebar, tabs, palette, menus and panels. */
export class Workbench {
  constructor(page) {
    this.page = page;
    this.tree = page.getByRole('tree', { name: 'Tables' });
    this.filter = page.getByRole('searchbox', { name: 'Filter tables' });
    this.tabs = page.getByRole('tablist', { name: 'Open tabs' }).getByRole('tab');
    this.activeTab = this.tabs.and(page.getByRole('tab', { selected: true }));
    this.editor = page.getByRole('main');
    this.status = page.getByRole('contentinfo');
  }

  dialog(name) {
    return this.page.getByRole('dialog', { name });
  }

  /** A table, folder or workspace in the sidebar. */
  item(name) {
    return this.tree.getByRole('treeitem', { name, exact: true });
  }

  async choose(menuItem) {
    const named = (role) => this.page.getByRole(role, { name: menuItem, exact: true });
    await named('menuitem').or(named('menuitemcheckbox')).click();
  }

  async chooseFor(itemName, menuItem) {
    await this.item(itemName).click({ button: 'right' });
    await this.choose(menuItem);
  }

  /** Opens the palette, types, and returns its options. */
  async search(words) {
    await this.page.getByRole('button', { name: 'Search tables, columns and commands' }).click();
    const palette = this.dialog('Command palette');
    await palette.getByRole('combobox').fill(words);
    return palette.getByRole('option');
  }

  async run(command) {
    await (await this.search(`>${command}`)).first().click();
  }

  async openTable(name) {
    await (await this.search(name)).first().click();
    await expect(this.activeTab).toContainText(name.split('.').at(-1));
  }

  async showSection(name) {
    await this.page.getByRole('navigation', { name: 'Sections' }).getByRole('button', { name }).click();
  }

  async showPanel(name) {
    await this.run(`Show ${name}`);
    return this.page.getByRole('tabpanel', { name, exact: true });
  }

  async newTable(name, { kind = 'Fact', folder, description } = {}) {
    await this.run('New table');
    const dialog = this.dialog('New table');
    await dialog.getByRole('radio', { name: kind }).check();
    await dialog.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
    if (description) await dialog.getByRole('textbox', { name: 'Description' }).fill(description);
    if (folder) {
      await dialog.getByRole('combobox', { name: 'Folder' }).click();
      await this.page.getByRole('option', { name: folder, exact: true }).click();
    }
    await dialog.getByRole('button', { name: 'Create' }).click();
    await expect(this.activeTab).toContainText(name.split('.').at(-1));
  }

  /** Answers a dialog that asks for one name. */
  async enterName(name) {
    const box = this.page.getByRole('dialog').getByRole('textbox', { name: 'Name' });
    await box.fill(name);
    await box.press('Enter');
    await expect(box).toBeHidden();
  }

  /** Submits the selected tables, or else the open one. */
  async submit(remarks) {
    await this.page.getByRole('banner').getByRole('button', { name: 'Submit' }).click();
    const dialog = this.dialog('Submit');
    await dialog.getByRole('textbox', { name: 'Remarks' }).fill(remarks);
    await dialog.getByRole('button', { name: 'Submit', exact: true }).click();
    await expect(dialog).toBeHidden();
  }

  /** `Draft`, `Modified`, `Submitted` or `In production`. */
  async expectState(table, state) {
    await expect(this.item(table)).toHaveAccessibleDescription(new RegExp(`${state}$`));
  }

  async saved() {
    await expect(this.status.getByText('Saved')).toHaveAttribute('aria-busy', 'false');
  }

  async setTheme(theme) {
    await this.run('Settings');
    await this.dialog('Settings').getByRole('radio', { name: theme }).click();
    await this.page.keyboard.press('Escape');
  }
}

/** What axe finds, under every rule or under those given. */
export async function violationsOn(page, rules = undefined) {
  // Menus and pickers are attached to the body, outside every landmark. Legacy mode is what Electron can run.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await (rules ? axe.withRules(rules) : axe.disableRules(['region'])).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

export async function expectAccessible(page) {
  expect(await violationsOn(page)).toEqual([]);
}
