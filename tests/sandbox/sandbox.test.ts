import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { resolveTarget } from '#main/engines/target.ts';
import { expectPostgresCatalog, expectRecreatable } from '#tests/support/catalog-expectations.ts';
import { postgresFixture } from '#tests/support/catalog-fixtures.ts';
import { cliSource, formwork } from '#tests/support/cli.ts';
import { scratchProject } from '#tests/support/scratch.ts';

const endless = 'SELECT count(*) FROM generate_series(1, 100000) a, generate_series(1, 100000) b';

async function open(project) {
  const session = await resolveTarget(project, 'sandbox').connect();
  onTestFinished(() => session.close());
  return session;
}

test('reads its catalog as PostgreSQL does, takes turns by transaction, and survives a cancelled query', async () => {
  const { project } = scratchProject();
  const [one, other] = [await open(project), await open(project)];
  for (const statement of postgresFixture(17)) await one.execute(statement);
  const tables = await one.inspect([{}]);
  expectPostgresCatalog(tables, 17);
  await one.execute('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
  await expectRecreatable(tables, one);

  await one.execute('CREATE TABLE t (n bigint); INSERT INTO t VALUES (9007199254740993)');
  await expect(one.query("COPY t FROM PROGRAM 'echo 1'")).rejects.toThrow('cannot run programs');
  await one.execute(`BEGIN; INSERT INTO t VALUES (2); SET search_path = ''`);
  const waiting = other.query('SELECT n FROM t');
  await expect(one.query(endless, { signal: AbortSignal.timeout(100) })).rejects.toMatchObject({ code: 'cancelled' });
  expect((await waiting).rows).toEqual([['9007199254740993']]);
});

test('refuses a second process, and recovers from one that was killed', async () => {
  const { project } = scratchProject();
  const sql = (script) => ['sql', project.path, '--to', 'sandbox', script, '--json'];
  expect((await formwork(sql('CREATE TABLE t AS SELECT 7 AS n'))).status).toBe(0);

  const child = spawn(process.execPath, [cliSource, ...sql(`SELECT 1; ${endless}`).slice(0, -1)]);
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  await expect(open(project)).rejects.toThrow(/Another Formwork process/);
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect((await (await open(project)).query('SELECT n FROM t')).rows).toEqual([['7']]);
});

test('without its folder, nothing was ever published to it', () => {
  const { project } = scratchProject();
  const keyOf = (environment) => resolveTarget(project, 'sandbox', environment).key;
  const first = keyOf('prod');
  expect([keyOf('prod') === first, keyOf('dev') === first]).toEqual([true, false]);
  rmSync(`${project.path}.sandbox`, { recursive: true });
  expect(keyOf('prod')).not.toBe(first);
});
