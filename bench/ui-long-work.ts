// Long actions in the UI: how long each takes, and the longest that the page or the service stops answering meanwhile.
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RpcClient } from '#shared/rpc/client.ts';
import { pack, unpack } from '#shared/rpc/wire.ts';
import { Workbench } from '#tests/e2e/pages/workbench.ts';
import { editedCopy, saveFeatureProject } from './feature-project.ts';
import { formwork, scratch } from './measure.ts';

const pingEveryMs = 20;
const conflicts = 3;

/** Returns a function that times an action while it watches the page's frames and calls the service over a second socket. */
async function watcher(page, address) {
  const socket = new WebSocket(new URL('rpc', address).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  await once(socket, 'open');
  const client = new RpcClient(
    (request) => socket.send(pack(request)),
    () => {},
  );
  socket.onmessage = ({ data }) => client.receive(unpack(data));
  await page.evaluate(() => {
    let last = performance.now();
    (function onFrame() {
      window.longestFrame = Math.max(window.longestFrame ?? 0, performance.now() - last);
      last = performance.now();
      requestAnimationFrame(onFrame);
    })();
  });
  const nextFrames = () =>
    page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

  return async (action) => {
    let [wait, running] = [0, true];
    async function ping() {
      for (; running; await sleep(pingEveryMs)) {
        const asked = performance.now();
        await client.dispatch('project', 'referrers', { tableIds: [] }, {});
        wait = Math.max(wait, performance.now() - asked);
      }
    }
    await page.evaluate(() => (window.longestFrame = 0));
    const [started, pinging] = [performance.now(), ping()];
    await action();
    await nextFrames();
    const time = performance.now() - started;
    running = false;
    await pinging;
    return { time, wait, frame: await page.evaluate(() => window.longestFrame) };
  };
}

/** In order: each starts from what the ones before left. */
function actionsOn(page, { sql, bundle }) {
  const workbench = new Workbench(page);
  // Roles are too slow to search for while frames are being timed.
  const shown = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
  const main = page.locator('[role=dialog] [type=submit]:enabled').first();
  const close = () => page.keyboard.press('Escape');
  async function confirm(toast) {
    await main.click();
    await shown('.toast', toast);
  }
  async function pick(path) {
    await page.keyboard.press('ControlOrMeta+i');
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.locator('[role=dialog] button', { hasText: 'Choose files' }).click(),
    ]);
    await chooser.setFiles(path);
    await shown('[role=dialog] [role=status]', 'unchanged');
  }
  async function undo(what) {
    await page.keyboard.press('ControlOrMeta+z');
    await shown('.toast', `Undone: ${what}`);
  }
  async function exportBy(command) {
    await workbench.run(command);
    await main.waitFor();
    await shown('[role=dialog] .cm-line');
    await close();
  }
  return {
    async Check() {
      await workbench.run('Check the project');
      await shown('.findings :is(li, p)');
    },
    'Export SQL': () => exportBy('Export'),
    'Export a bundle': () => exportBy('Export a bundle'),
    async 'Draw the lineage'() {
      await workbench.run('Show the project’s lineage');
      await shown('.stage canvas');
      await workbench.run('Close tab');
    },
    async 'Bus matrix'() {
      await workbench.run('Bus matrix');
      await shown('.data-table td');
      await workbench.run('Close tab');
    },
    async 'Plan a first publish'() {
      await page.locator('header button', { hasText: 'Publish' }).first().click();
      await shown('[role=dialog] .cm-line');
      await close();
    },
    async 'Submit all'() {
      await workbench.run('Submit all');
      await page.locator('[role=dialog] textarea').fill('All');
      await confirm('Submitted');
    },
    'Preview a merge': () => pick(bundle),
    async 'Decide three conflicts'() {
      for (let at = 0; at < conflicts; at++)
        await page
          .locator('[role=dialog] [type=radio]')
          .nth(2 * at)
          .check({ force: true });
      await main.waitFor();
    },
    Merge: () => confirm('Imported'),
    'Undo the merge': () => undo('Import'),
    async 'Delete all'() {
      await page
        .locator('[role=treeitem]')
        .first()
        .click({ modifiers: ['ControlOrMeta'] });
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.press('Delete');
      await confirm('Deleted');
    },
    'Preview an import': () => pick(sql),
    Import: () => confirm('Imported'),
    'Undo the import': () => undo('Import'),
    'Undo the deletion': () => undo('Delete'),
  };
}

/** A project, its SQL, and the bundle of a teammate who edited every table too. */
export async function longWorkInputs(tables, folder = scratch()) {
  const [model, ann, bo, sql, bundle] = [
    'model.formwork',
    'ann.formwork',
    'bo.formwork',
    'model.sql',
    'ann.bundle.json',
  ].map((name) => join(folder, name));
  await saveFeatureProject(model, { tables });
  await editedCopy(model, ann, 'displayName', conflicts);
  await editedCopy(model, bo, 'comment', conflicts);
  await formwork('export', model, '--format', 'postgres', '--output', sql);
  await formwork('export', ann, '--format', 'bundle', '--output', bundle);
  return { project: bo, sql, bundle };
}

/** Yields each action's name and its `time`, longest `frame` and longest `wait`, in milliseconds. */
export async function* timeLongWork(start, { project, ...files }) {
  const path = join(scratch(), 'long.formwork');
  copyFileSync(project, path);
  const { page, stop } = await start(path);
  page.setDefaultTimeout(120_000);
  await page.locator('[role=treeitem]').first().waitFor();
  const watch = await watcher(page, page.url());
  for (const [name, action] of Object.entries(actionsOn(page, files))) yield [name, await watch(action)];
  await stop();
}
