// Runs a packaged desktop app and publishes the sample: `node tests/install/desktop.ts EXECUTABLE`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import { sandboxSwitches } from '../e2e/hosts.ts';
import { publishSample } from './drive.ts';

const home = mkdtempSync(join(tmpdir(), 'formwork-package-'));
// The fuses shut Node's inspector, so this attaches to the page alone.
const app = spawn(process.argv[2], [...sandboxSwitches, '--remote-debugging-port=0', '--lang=en-US'], {
  env: { ...process.env, FORMWORK_HOME: home, FORMWORK_KEYCHAIN: 'off' },
  stdio: ['ignore', 'inherit', 'pipe'],
});
const exited = once(app, 'exit');
app.stderr.pipe(process.stderr);

async function debuggingAddress() {
  for await (const line of createInterface(app.stderr)) if (line.includes('ws://')) return line.split(' ').at(-1);
  throw new Error('The app ended before it opened a window');
}

try {
  const [context] = (await chromium.connectOverCDP(await debuggingAddress(), { noDefaults: true })).contexts();
  app.stderr.resume();
  await publishSample(context.pages()[0] ?? (await context.waitForEvent('page')));
  console.log('The packaged app published the sample to the Sandbox.');
} finally {
  app.kill();
  await exited;
  rmSync(home, { recursive: true, force: true, maxRetries: 10 });
}
