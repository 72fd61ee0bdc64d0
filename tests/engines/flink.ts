import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { fromConda, jarsBeside, java, run } from './launcher/install.ts';

const decode = (value) => (value === '-' ? null : Buffer.from(value, 'base64').toString());

/**
 * Runs statements in one in-process Flink, in `streaming` or `batch` mode.
 * Returns each statement's final rows, with retractions applied and values as Java prints them.
 */
export async function runFlink(mode, statements) {
  const jars = jarsBeside(await fromConda('flink', '--no-deps', 'apache-flink-libraries=2.2'), 'flink-dist*.jar');
  const script = join(import.meta.dirname, 'launcher/FlinkScript.java');
  const running = run(await java(17), ['-XX:TieredStopAtLevel=1', '-Dfile.encoding=UTF-8', '-cp', jars, script, mode], {
    maxBuffer: 2 ** 28,
  });
  running.child.stdin.end(statements.join('\0'));
  const results = statements.map(() => []);
  for (const line of (await running).stdout.split('\n')) {
    const [marker, statement, change, ...values] = line.split('\t');
    if (marker !== 'row') continue;
    const [rows, row] = [results[statement], values.map(decode)];
    if (change.startsWith('+')) rows.push(row);
    else
      rows.splice(
        rows.findIndex((earlier) => isDeepStrictEqual(earlier, row)),
        1,
      );
  }
  return results;
}
