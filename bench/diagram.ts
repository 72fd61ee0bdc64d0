// Opening a diagram, beside plain Svelte Flow, and the frame times of panning and zooming it.
// Usage, after a build: node bench/diagram.ts [open|frames]
import { createServer } from 'node:http';
import { once } from 'node:events';
import { join } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import sirv from 'sirv';
import { build } from 'vite';
import { Project } from '#main/project/project.ts';
import { arrangedDiagram } from '#shared/diagram/arrange.ts';
import { put } from '#shared/documents/change.ts';
import { formatType } from '#shared/model/type-text.ts';
import { launchChromium, startInBrowser } from '#tests/e2e/hosts.ts';
import { median, percentile, race, report, scratch } from './measure.ts';
import { usualTables } from './usual-schema.ts';

const [only] = process.argv.slice(2);
const sizes = (process.env.TABLES ?? '500,2000').split(',').map(Number);
const browser = await launchChromium();

async function fixture(count) {
  const tables = usualTables({ tables: count, columns: 20 });
  const diagram = arrangedDiagram('Everything', tables);
  const path = join(scratch(), 'diagram.formwork');
  await Project.create(path, 'basic', () => [
    ...tables.map((table) => put('table', table)),
    put('diagram', diagram),
  ]).close();
  const nodes = tables.map(({ id, name, columns }, index) => ({
    id,
    type: 'table',
    position: { x: diagram.nodes[index].x, y: diagram.nodes[index].y },
    data: {
      name,
      columns: columns.map((column) => ({ id: column.id, name: column.name, type: formatType(column.type) })),
    },
  }));
  const edges = tables.flatMap(({ id: target, foreignKeys }) =>
    foreignKeys.map(({ id, tableId: source, columnIds, referencedColumnIds }) => ({
      id,
      source,
      target,
      sourceHandle: `out-${referencedColumnIds[0]}`,
      targetHandle: `in-${columnIds[0]}`,
    })),
  );
  return { path, flow: JSON.stringify({ nodes, edges }) };
}

async function servePlainFlow() {
  const outDir = scratch();
  const root = join(import.meta.dirname, 'plain-flow');
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [svelte({ configFile: false })],
    build: { outDir },
  });
  const server = createServer(sirv(outDir)).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Runs in the page: from the start of the work to the frame after the one in which `selector` first matches. */
async function timeUntilDrawn({ opener, flow, selector }) {
  const data = flow && JSON.parse(flow);
  const frame = () => new Promise(requestAnimationFrame);
  const started = performance.now();
  if (opener) opener.click();
  else window.showDiagram(data);
  while (!document.querySelector(selector)) await frame();
  await frame();
  await frame();
  return performance.now() - started;
}

/** A fresh process and page each time, so the time includes reading every table from the project file. */
async function openInFormwork(path) {
  const host = await startInBrowser(browser, path, { ...process.env, FORMWORK_HOME: scratch() }, () => {});
  await host.page.getByRole('navigation', { name: 'Sections' }).getByRole('button', { name: 'Diagrams' }).click();
  const opener = await host.page.getByRole('button', { name: 'Everything' }).elementHandle();
  return { ...host, milliseconds: await host.page.evaluate(timeUntilDrawn, { opener, selector: 'main canvas' }) };
}

async function measureOpening(count, url) {
  const { path, flow } = await fixture(count);
  const medians = await race({
    async Formwork() {
      const { milliseconds, stop } = await openInFormwork(path);
      await stop();
      return milliseconds;
    },
    async 'plain Svelte Flow'() {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.goto(url);
      const milliseconds = await page.evaluate(timeUntilDrawn, { flow, selector: '.svelte-flow__edge' });
      await page.close();
      return milliseconds;
    },
  });
  report(`Open a diagram of ${count.toLocaleString('en')} tables`, medians, { 'plain Svelte Flow': 10 });
}

/** Runs in the page: sends one pointer or wheel event a frame, and returns the time between frames. */
async function frameTimes({ gesture, zoom, farthest, frames }) {
  const pane = document.querySelector('.svelte-flow__pane');
  const { left, top, width, height } = pane.getBoundingClientRect();
  const at = { clientX: left + width / 2, clientY: top + height / 2, bubbles: true, cancelable: true, view: window };
  const current = () => new DOMMatrix(document.querySelector('.svelte-flow__viewport').style.transform).a;
  const zoomTo = (wanted) =>
    pane.dispatchEvent(new WheelEvent('wheel', { ...at, deltaY: -500 * Math.log2(wanted / current()) }));
  zoomTo(zoom);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  if (Math.abs(current() / zoom - 1) > 0.01) throw new Error(`Asked for zoom ${zoom}, got ${current()}`);

  if (gesture === 'pan') pane.dispatchEvent(new MouseEvent('mousedown', at));
  const [times, views] = [[], new Set()];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 1; frame <= frames; frame++) {
    const turn = (2 * Math.PI * frame) / frames;
    const pointer = {
      ...at,
      clientX: at.clientX + 400 * Math.sin(turn),
      clientY: at.clientY + 200 * (1 - Math.cos(turn)),
    };
    if (gesture === 'pan') pane.dispatchEvent(new MouseEvent('mousemove', pointer));
    if (gesture === 'zoom') zoomTo(zoom * (farthest / zoom) ** ((1 - Math.cos(turn)) / 2));
    const now = await new Promise(requestAnimationFrame);
    views.add(document.querySelector('.svelte-flow__viewport').style.transform);
    times.push(now - last);
    last = now;
  }
  if (gesture === 'pan') pane.dispatchEvent(new MouseEvent('mouseup', at));
  if (gesture !== 'idle' && views.size < frames / 3) throw new Error('The view did not follow the gesture');
  return times;
}

async function measureFrames(count) {
  const { page, stop } = await openInFormwork((await fixture(count)).path);
  const idle = median(await page.evaluate(frameTimes, { gesture: 'idle', zoom: 1, frames: 60 }));
  const pans = [0.02, 0.05, 0.1, 0.17, 0.3, 0.45, 0.7, 1].map((zoom) => ({ gesture: 'pan', zoom, frames: 120 }));
  // The second sweep stays where there is the most text on screen.
  const zooms = [
    [1.5, 0.02],
    [0.6, 0.3],
  ].map(([zoom, farthest]) => ({ gesture: 'zoom', zoom, farthest, frames: 180 }));
  const slowFrames = [];
  for (const scenario of [...pans, ...zooms])
    slowFrames.push(percentile(await page.evaluate(frameTimes, scenario), 0.95));
  report(
    `Pan and zoom ${count.toLocaleString('en')} tables`,
    {
      '95th percentile frame, in the worst of ten gestures': { milliseconds: Math.max(...slowFrames) },
      'an idle frame': { milliseconds: idle },
    },
    { 'an idle frame': 1 / 2 },
  );
  await stop();
}

if (only !== 'frames') {
  const url = await servePlainFlow();
  for (const count of sizes) await measureOpening(count, url);
}
if (only !== 'open') await measureFrames(sizes.at(-1));
await browser.close();
