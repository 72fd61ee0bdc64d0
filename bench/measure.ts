import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const runs = Number(process.env.RUNS ?? 5);

export function run(program, args, options = {}) {
  return promisify(execFile)(program, args, { maxBuffer: 2 ** 30, ...options });
}

/** A folder that lasts until the benchmark exits. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'formwork-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

process.env.FORMWORK_HOME = scratch();

/** The built command, start-up included. */
export function formwork(...args) {
  return run(process.execPath, [join(import.meta.dirname, '../bin/formwork.js'), ...args]);
}

/** Installs npm peers outside the project, and returns the folder to resolve them from. */
export async function installPeers(name, packages) {
  const folder = join(tmpdir(), 'formwork-peers', name);
  if (!existsSync(join(folder, 'package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{ "private": true }');
    await run('npm', ['install', '--ignore-scripts', ...packages], { cwd: folder });
  }
  return folder;
}

export function percentile(values, share) {
  return values.toSorted((one, other) => one - other)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);

/**
 * Runs the contenders in turn, so that noise falls on all alike, and returns each one's median milliseconds.
 * A contender is a function, or `{ prepare, run }` where only `run` is timed. If it returns a number, that is its time.
 */
export async function race(contenders, rounds = runs) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, contender] of Object.entries(contenders)) {
      const prepared = await contender.prepare?.(round);
      const started = performance.now();
      const result = await (contender.run ?? contender)(prepared);
      times[name].push(typeof result === 'number' ? result : performance.now() - started);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/** Prints each median, and how many times as long it is as the first. */
export function report(title, medians) {
  const [first] = Object.values(medians);
  console.log(`\n${title}`);
  for (const [name, milliseconds] of Object.entries(medians)) {
    console.log(
      `  ${name.padEnd(40)}${milliseconds.toFixed(1).padStart(10)} ms${(milliseconds / first).toFixed(2).padStart(9)}x`,
    );
  }
}
