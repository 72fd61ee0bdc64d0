import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, chromium } from '@playwright/test';

const root = join(import.meta.dirname, '../..');
const viewport = { width: 1280, height: 800 };

export const cli = join(root, 'bin/formwork.js');

/** Chromium refuses to start its sandbox as root. */
export const sandboxSwitches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** `FORMWORK_ELECTRON` names an executable with the app inside. Playwright cannot attach to one with hardened fuses. */
function electronLaunch() {
  if (process.env.FORMWORK_ELECTRON) return { executablePath: process.env.FORMWORK_ELECTRON, args: [] };
  const pathFile = join(root, 'node_modules/electron/path.txt');
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY;
  if (!hasDisplay || !existsSync(pathFile)) return undefined;
  return { executablePath: join(root, 'node_modules/electron/dist', readFileSync(pathFile, 'utf8')), args: [root] };
}

export const onDesktop = Boolean(electronLaunch());

/** `CHROMIUM`, or one on the PATH, or else Playwright's own. */
export function launchChromium() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ['--disable-gpu', '--disable-quic'] });
}

export function desktopCommand(projectPath) {
  const { executablePath, args } = electronLaunch();
  return { executablePath, args: [...sandboxSwitches, ...args, ...(projectPath ? [projectPath] : [])] };
}

export async function startDesktop(projectPath, env) {
  const electron = await _electron.launch({ ...desktopCommand(projectPath), env });
  const exited = once(electron.process(), 'exit');
  const page = await electron.firstWindow();
  await page.setViewportSize(viewport);
  // Closing the window is how a user quits.
  const stop = () => Promise.all([exited, page.close()]);
  return { page, electron, exited, stop };
}

export async function startInBrowser(browser, projectPath, env, watch) {
  const server = spawn(process.execPath, [cli, 'serve', ...(projectPath ? [projectPath] : [])], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
  if (typeof url !== 'string') throw new Error('formwork serve ended before it printed its address');
  const context = await browser.newContext({
    viewport,
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await context.newPage();
  watch(page);
  await page.goto(url);
  async function stop() {
    await context.close();
    server.kill();
    await exited;
  }
  return { page, server, stop };
}
