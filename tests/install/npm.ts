// Installs Formwork outside the checkout in each way that npm offers, and uses it on the oldest and the usual Node.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { launchChromium } from '../e2e/hosts.ts';
import { publishSample } from './drive.ts';

const root = join(import.meta.dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'formwork-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function newFolder(name) {
  const folder = mkdtempSync(join(scratch, `${name} 文件夹-`));
  writeFileSync(join(folder, 'package.json'), '{}');
  return folder;
}

/** A user's shell: this Node, no display, and nothing of the checkout on the PATH. */
function shell(nodeFolder, cwd) {
  const others = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const { DISPLAY, WAYLAND_DISPLAY, ...inherited } = process.env;
  const env = {
    ...inherited,
    PATH: [nodeFolder, ...others].join(delimiter),
    FORMWORK_HOME: cwd,
    FORMWORK_KEYCHAIN: 'off',
  };
  return {
    run: async (command, ...args) => (await promisify(execFile)(command, args, { cwd, env, timeout: 600_000 })).stdout,
    start: (command, ...args) => spawn(command, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] }),
  };
}

const node24 = dirname(process.execPath);

async function installNode20() {
  const folder = newFolder('node');
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ allowScripts: { node: true } }));
  await shell(node24, folder).run('npm', 'install', 'node@20');
  return join(folder, 'node_modules/node/bin');
}

async function packTarball() {
  const name = await shell(node24, root).run('npm', 'pack', '--silent', '--pack-destination', scratch);
  return join(scratch, name.trim().split('\n').at(-1));
}

/** A repository of the files as they are now, committed or not. */
async function commitSources() {
  const folder = join(scratch, 'repository');
  mkdirSync(folder);
  cpSync(root, folder, {
    recursive: true,
    filter: (path) => !['.git', 'node_modules', 'dist'].includes(basename(path)),
  });
  const { run } = shell(node24, folder);
  await run('git', 'init');
  await run('git', 'add', '.');
  await run('git', '-c', 'user.name=test', '-c', 'user.email=test@example.test', 'commit', '--message', 'Sources');
  return `git+${pathToFileURL(folder)}`;
}

async function install(source, scope, node) {
  const folder = newFolder(scope);
  const where = scope === 'global' ? ['--global', '--prefix', folder] : [];
  await shell(node, folder).run('npm', 'install', '--prefer-offline', ...where, source);
  return join(folder, scope === 'global' ? 'bin' : 'node_modules/.bin', 'formwork');
}

async function use(formwork, node, browser, serveArguments) {
  const folder = newFolder('work');
  const { run, start } = shell(node, folder);
  writeFileSync(join(folder, 'shop.sql'), 'CREATE TABLE orders (id bigint PRIMARY KEY, note text);');
  await run(formwork, 'import', 'shop.formwork', 'shop.sql');
  const planned = async () =>
    JSON.parse(await run(formwork, 'plan', 'shop.formwork', '--to', 'sandbox', '--json')).statements;
  assert.match((await planned())[0].sql, /CREATE TABLE.*orders/);
  await run(formwork, 'publish', 'shop.formwork', '--to', 'sandbox');
  assert.deepEqual(await planned(), []);

  const server = start(formwork, ...serveArguments);
  const exited = once(server, 'exit');
  const page = await browser.newPage({ locale: 'en-US' });
  try {
    const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
    await page.goto(url);
    await publishSample(page);
  } finally {
    await page.close();
    server.kill();
  }
  assert.deepEqual(await exited, [0, null]);
}

const [node20, tarball, git] = await Promise.all([installNode20(), packTarball(), commitSources()]);
const ways = [
  { name: 'tarball, local, Node 24', source: tarball, scope: 'local', node: node24, serve: ['serve'] },
  { name: 'tarball, global, Node 20', source: tarball, scope: 'global', node: node20, serve: [] },
  { name: 'git, local, Node 20', source: git, scope: 'local', node: node20, serve: ['serve'] },
  { name: 'git, global, Node 24', source: git, scope: 'global', node: node24, serve: [] },
].filter(({ name }) => name.includes(process.argv[2] ?? ''));

const browser = await launchChromium();
try {
  for (const { name, source, scope, node, serve } of ways) {
    console.time(name);
    await use(await install(source, scope, node), node, browser, serve);
    console.timeEnd(name);
  }
} finally {
  await browser.close();
}
