// Opening and working in a project of 10,000 tables, against an empty and a 10-table one. Build first.
import { join } from 'node:path';
import { launchChromium, startInBrowser } from '#tests/e2e/hosts.ts';
import { Workbench } from '#tests/e2e/pages/workbench.ts';
import { race, report, runs, scratch } from './measure.ts';
import { saveProject, usualTables } from './usual-schema.ts';

process.setMaxListeners(0);
const folder = scratch();
const browser = await launchChromium();

async function start(path) {
  const host = await startInBrowser(browser, path, process.env, () => {});
  process.once('exit', () => host.server.kill());
  return host;
}

async function project(count) {
  const tables = usualTables({ tables: count });
  // Only the last table has this column, so a search for it reads them all.
  if (count > 0) tables.at(-1).columns.at(-1).name = 'needle';
  const path = await saveProject(join(folder, `${count}.formwork`), tables);
  return { path, names: tables.slice(-2).map(({ name }) => name) };
}

/** From starting the process to the first frame with the sidebar filled. */
async function timeOpening({ path }) {
  const started = performance.now();
  const { page, stop } = await start(path);
  await page.waitForFunction(
    () => document.querySelector('[role=treeitem]') ?? document.body.textContent.includes('No tables yet'),
  );
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  const elapsed = performance.now() - started;
  await stop();
  return elapsed;
}

/** Measured in the page: from the key going down to the frame after `selector` comes to match `text`. */
async function timeKey(page, key, selector, text) {
  await page.waitForTimeout(150);
  await page.evaluate(
    ([selector, text]) => {
      const holds = () =>
        [...document.querySelectorAll(selector)].some((found) => (found.value || found.textContent).match(text));
      if (holds()) throw new Error(`${selector} already holds ${text}`);
      window.timed = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} never held ${text}`)), 10_000);
        const listening = new AbortController();
        const onKey = ({ key, timeStamp }) => {
          if (['Control', 'Meta', 'Alt'].includes(key)) return;
          listening.abort();
          const poll = () =>
            holds() ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(poll);
          requestAnimationFrame(poll);
        };
        addEventListener('keydown', onKey, { capture: true, signal: listening.signal });
      });
    },
    [selector, text],
  );
  await page.keyboard.press(key);
  return page.evaluate(() => window.timed);
}

async function workIn({ path, names }) {
  const { page, stop } = await start(path);
  const workbench = new Workbench(page);
  for (const name of names) await workbench.openTable(name);
  const [other, open] = names;
  const cell = page.getByRole('gridcell', { name: /^[a-z]+_2$/ });

  async function beginEdit() {
    await cell.click();
    await page.keyboard.type('zq');
  }

  /** Types the last character of a query. */
  async function inPalette(words, selector, expected) {
    // The last character replaces one that matches nothing.
    await workbench.search(`${words.slice(0, -1)}§`);
    await page.keyboard.press('Shift+ArrowLeft');
    const time = await timeKey(page, words.at(-1), selector, expected);
    await page.keyboard.press('Escape');
    return time;
  }

  const actions = {
    async 'Type a character in a cell'() {
      await beginEdit();
      const time = await timeKey(page, 'x', 'textarea:focus', 'zqx');
      await page.keyboard.press('Escape');
      return time;
    },
    async 'Undo a column’s rename'() {
      const name = (await cell.textContent()).trim();
      await beginEdit();
      await page.keyboard.press('Enter');
      await workbench.saved();
      return timeKey(page, 'ControlOrMeta+z', '[role=gridcell]', `${name}\\b`);
    },
    async 'Filter the sidebar by a letter that most tables hold'() {
      await workbench.filter.fill('');
      const time = await timeKey(page, 'o', '[type=search]', 'o');
      await workbench.filter.fill('');
      return time;
    },
    'Find a table in the palette': () => inPalette(open.slice(0, 2), '[role=dialog] input', open.slice(0, 2)),
    'Find a column in the palette': () => inPalette('needle', '[role=option]', 'needle'),
    async 'Switch tabs'() {
      await workbench.activeTab.focus();
      const time = await timeKey(page, 'Alt+[', '[aria-label="Open tabs"] [aria-selected=true]', other);
      await page.keyboard.press('Alt+]');
      return time;
    },
  };
  return { actions, stop };
}

const [empty, small, large] = [await project(0), await project(10), await project(10_000)];
report('Open a project', await race({ Empty: () => timeOpening(empty), '10,000 tables': () => timeOpening(large) }));

const [inSmall, inLarge] = [await workIn(small), await workIn(large)];
for (const name of Object.keys(inSmall.actions)) {
  report(name, await race({ '10 tables': inSmall.actions[name], '10,000 tables': inLarge.actions[name] }, 3 * runs));
}
await inSmall.stop();
await inLarge.stop();
await browser.close();
