import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test as base } from '@playwright/test';
import { cli, launchChromium, onDesktop, startDesktop, startInBrowser } from './hosts.ts';

export { expect };

/** The built app on whichever host this machine has, with a folder and settings of its own. */
export class App {
  folder = mkdtempSync(join(tmpdir(), 'formwork-e2e-'));
  projectPath = join(this.folder, 'shop.formwork');
  env = { ...process.env, FORMWORK_HOME: this.folder, FORMWORK_KEYCHAIN: 'off' };
  pageErrors = [];

  constructor(browser) {
    this.browser = browser;
  }

  /** Runs a command on the test's project: `app.cli('tables', '--json')`. */
  cli(command, ...args) {
    const words = [cli, ...command.split(' '), this.projectPath, ...args];
    return execFileSync(process.execPath, words, {
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    });
  }

  /** Creates the project and opens it. */
  create({ sample = false, mode = 'basic' } = {}) {
    this.cli('init', '--mode', mode, ...(sample ? ['--sample'] : []));
    return this.open();
  }

  /** Starts the app, or restarts it. With `null` it shows the start screen. */
  async open(projectPath = this.projectPath) {
    await this.stop();
    const watch = (page) => page.on('pageerror', (error) => this.pageErrors.push(error.stack));
    this.host = onDesktop
      ? await startDesktop(projectPath, this.env)
      : await startInBrowser(this.browser, projectPath, this.env, watch);
    if (onDesktop) watch(this.host.page);
    this.host.page.setDefaultTimeout(30_000);
    return this.host.page;
  }

  async stop() {
    await this.host?.stop();
    this.host = undefined;
  }
}

export const test = base.extend({
  chromium: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = onDesktop ? undefined : await launchChromium();
      await use(browser);
      await browser?.close();
    },
    { scope: 'worker' },
  ],
  app: async ({ chromium }, use, testInfo) => {
    const app = new App(chromium);
    await use(app);
    if (testInfo.status !== testInfo.expectedStatus)
      await app.host?.page.screenshot({ path: testInfo.outputPath('failure.png') });
    await app.stop();
    rmSync(app.folder, { recursive: true, force: true });
    expect(app.pageErrors).toEqual([]);
  },
});
