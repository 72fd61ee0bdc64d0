import { execFile } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const runs = Number(process.env.RUNS ?? 5);

export function run(program, args, options = {}) {
  return promisify(execFile)(program, args, { maxBuffer: 2 ** 30, ...options });
}

const scratchRoot = mkdtempSync(join(tmpdir(), 'formwork-bench-'));
process.once('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A folder that lasts until the benchmark exits. */
export const scratch = () => mkdtempSync(join(scratchRoot, 'scratch-'));

process.env.FORMWORK_HOME = scratch();
// A signal would skip the exit handlers that stop servers and remove folders.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

/** Runs a program under GNU time, and adds its peak memory to the result as `megabytes`. */
export async function measure(program, args, options) {
  const peak = join(process.env.FORMWORK_HOME, 'peak');
  const result = await run('time', ['--format=%M', `--output=${peak}`, program, ...args], options);
  return { ...result, megabytes: Math.round(Number(readFileSync(peak, 'utf8')) / 1024) };
}

/** The built command, start-up included. */
export function formwork(...args) {
  return measure(process.execPath, [join(import.meta.dirname, '../bin/formwork.js'), ...args]);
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
 * Runs the contenders in turn, so that noise falls on all alike, and returns each one's median `milliseconds` and
 * peak `megabytes`. A contender is a function, or `{ prepare, run, check }` where only `run` is timed.
 * If it returns a number, that is its time.
 */
export async function race(contenders, rounds = runs) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, contender] of Object.entries(contenders)) {
      const prepared = await contender.prepare?.(round);
      // So that none pays for collecting the garbage of the one before.
      globalThis.gc?.();
      const started = performance.now();
      const result = await (contender.run ?? contender)(prepared);
      const milliseconds = typeof result === 'number' ? result : performance.now() - started;
      samples[name].push({ milliseconds, megabytes: result?.megabytes ?? 0 });
      await contender.check?.(result);
    }
  }
  const summarize = (taken) => ({
    milliseconds: median(taken.map(({ milliseconds }) => milliseconds)),
    megabytes: Math.max(...taken.map(({ megabytes }) => megabytes)),
  });
  return Object.fromEntries(Object.entries(samples).map(([name, taken]) => [name, summarize(taken)]));
}

export function duration(milliseconds) {
  return milliseconds < 1000
    ? `${Number(milliseconds.toPrecision(3))} ms`
    : `${(milliseconds / 1000).toPrecision(3)} s`;
}

export function printTable(title, headings, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log([`\n### ${title}\n`, line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n'));
}

/** Says whether a ratio meets its target, and records it for the summary of a whole run. */
export function judge(result) {
  const { ratio, target } = result;
  if (process.env.RESULTS) appendFileSync(process.env.RESULTS, `${JSON.stringify(result)}\n`);
  return `${target.toFixed(2)}, ${ratio >= target ? 'met' : '**missed**'}`;
}

/**
 * Prints a race whose first contender is the subject. The ratio is each other's time over the subject's, and
 * `targets` names the least that it should be: 3 for three times as fast, 1 / 1.5 for within 1.5 times as long.
 */
export function report(title, results, targets = {}) {
  const [subject] = Object.values(results);
  const rows = Object.entries(results).map(([name, { milliseconds, megabytes }]) => {
    const [ratio, target] = [milliseconds / subject.milliseconds, targets[name]];
    const verdict = target ? judge({ title, peer: name, ratio, target }) : '';
    return [name, duration(milliseconds), megabytes ? `${megabytes} MB` : '', ratio.toFixed(2), verdict];
  });
  printTable(title, ['', 'Median', 'Peak memory', 'Ratio', 'Target'], rows);
}
