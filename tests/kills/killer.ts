import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';

const killsInAll = Number(process.env.KILLS ?? 20);

/** Test options, and seeded fractions that say when to kill, for a test that makes this share of all kills. */
export function kills(percent) {
  const count = Math.ceil((killsInAll * percent) / 100);
  const moments = fc.sample(fc.noBias(fc.nat(999)), count).map((thousandths) => thousandths / 1000);
  return { moments, options: { timeout: count * 240_000 } };
}

export function start(script, args) {
  const child = spawn(process.execPath, [script, ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, closed: once(child, 'close') };
}

/** The first round only warms up, and tells how long a round takes. Gives the last round begun and the last done. */
async function killOnce(args, moment) {
  const { child, closed } = start(join(import.meta.dirname, 'victim.ts'), args);
  const last = {};
  let begunAt, roundMs, timer;
  for await (const line of createInterface(child.stdout)) {
    const [event, round] = line.split(' ');
    last[event] = Number(round);
    clearTimeout(timer);
    if (event === 'done') roundMs = performance.now() - begunAt;
    else if (roundMs !== undefined) timer = setTimeout(() => child.kill('SIGKILL'), roundMs * moment);
    begunAt = performance.now();
  }
  await closed;
  expect(child.killed, 'The work failed by itself').toBe(true);
  return last;
}

/** Kills the victim at each moment. A kill that falls between two rounds is checked too, and does not count. */
export async function killAt(moments, args, check) {
  let next = 1;
  for (const moment of moments) {
    for (let isInside = false; !isInside;) {
      const { begun, done } = await killOnce([String(next), ...args], moment);
      await check({ begun, done });
      [next, isInside] = [begun + 1, begun > done];
    }
  }
}
