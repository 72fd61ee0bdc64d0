// Keeps `npm start` quick: builds only if a source file is newer than the last build.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const sources = readdirSync('src', { recursive: true }).map((path) => join('src', path));
const builtAt = Math.min(...['out/main/cli.js', 'out/preload/preload.cjs', 'out/renderer/index.html'].map(changedAt));

if ([...sources, 'package-lock.json', 'vite.config.ts'].some((path) => changedAt(path) >= builtAt)) {
  console.error('Building Formwork…');
  execSync('npm run --silent build', { stdio: 'inherit' });
}
