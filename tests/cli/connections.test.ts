import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formwork } from '#tests/support/cli.ts';
import { scratchFolder } from '#tests/support/scratch.ts';

async function newProject() {
  const path = join(scratchFolder(), 'p.formwork');
  await formwork(['init', path]);
  return path;
}

test('connections are added, listed and removed, and no password is kept or shown', async () => {
  const path = await newProject();
  const connection = (verb, ...rest) => formwork(['connection', verb, path, ...rest]);
  const added = await connection(
    'add',
    'dw',
    'postgres://ann:hunter2@db.test/dw',
    '--dev',
    'postgres://ann@db.test/dw?schema=dev',
  );
  expect(added).toMatchObject({ status: 0, stderr: expect.stringContaining('password was not saved') });
  expect((await connection('add', 'DW', 'mysql://db.test/x')).stderr).toContain('is taken');
  expect((await connection('add', 'other')).status).toBe(2);
  expect((await connection('list', '--json')).json()).toMatchObject([
    {
      name: 'dw',
      engine: 'postgres',
      prod: { url: 'postgres://ann@db.test/dw' },
      dev: { url: 'postgres://ann@db.test/dw?schema=dev' },
    },
  ]);
  expect((await connection('test', 'postgres:/ann:hunter2@db.test')).stderr).not.toContain('hunter2');
  expect(readFileSync(path, 'latin1')).not.toContain('hunter2');
  expect((await connection('remove', 'dw')).status).toBe(0);
  expect((await connection('list', '--json')).json()).toEqual([]);
});

test("a teammate's password variable is not read until it is trusted", async () => {
  const path = await newProject();
  await formwork(['connection', 'add', path, 'dw', 'postgres://ann@db.test/dw', '--password-env', 'UNSET_SECRET']);
  const options = { env: { FORMWORK_HOME: scratchFolder() } };
  const asTeammate = (verb) => formwork(['connection', verb, path, 'dw'], options);
  expect((await asTeammate('test')).stderr).toContain('would send the environment variable UNSET_SECRET to db.test');
  expect((await asTeammate('trust')).stdout).toBe('$UNSET_SECRET may be sent to db.test.\n');
  expect((await asTeammate('test')).stderr).toContain('UNSET_SECRET, which is not set');
});

test('sql prints exact values, stops at an error, and pull reads what it made', async () => {
  const path = await newProject();
  const sql = (input, ...options) => formwork(['sql', path, '--to', 'sandbox', ...options], { input });
  const made = await sql(
    `CREATE TABLE t (n bigint, s text); INSERT INTO t VALUES (9007199254740993, 'a,"b'), (NULL, ''); TABLE t`,
    '--csv',
  );
  expect(made.stdout).toBe('n,s\n9007199254740993,"a,""b"\n,""\n');
  expect(await sql('SELECT 1;\nSELECT nope;\nDROP TABLE t')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Line 2.*\n.*"nope"/),
  });
  expect((await sql('BEGIN; DROP TABLE t')).stderr).toContain('Nothing ran');
  expect(await sql('TABLE t', '--max-rows', '1')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('more than 1 row'),
  });
  expect((await formwork(['pull', path, '--from', 'sandbox'])).stdout).toBe('Read 1 table: 1 added.\n');
});
