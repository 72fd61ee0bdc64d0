import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { formwork } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

async function project(...initOptions) {
  const folder = scratchFolder();
  const path = join(folder, 'depot.formwork');
  await formwork(['init', path, ...initOptions]);
  const command = (name, ...args) => formwork([name, path, ...args]);
  const edit = async (ddl) => {
    writeFileSync(join(folder, 'edit.sql'), ddl);
    expect((await command('import', join(folder, 'edit.sql'), '--format', 'postgres')).status).toBe(0);
  };
  return { command, edit };
}

const codes = ({ findings }) => findings.map(({ severity, code, table }) => `${severity} ${code} ${table}`);

it('plans, publishes, refuses a loss until it is allowed, and keeps records', async () => {
  const { command, edit } = await project();
  await edit('CREATE TABLE parcel (id int PRIMARY KEY, wt int, dock varchar(12))');
  expect((await command('history')).stdout).toBe('Never published.\n');
  expect((await command('publish', '--to', 'sandbox', '--message', 'First')).stdout).toBe(
    'Published 1 table to sandbox (prod).\n',
  );

  await edit('ALTER TABLE parcel RENAME COLUMN wt TO weight_g; ALTER TABLE parcel DROP COLUMN dock');
  const plan = await command('plan', '--to', 'sandbox', '--offline', '--json');
  expect([plan.status, codes(plan.json())]).toEqual([0, ['info offline null', 'error data-loss parcel']]);
  expect(plan.json().statements).toEqual([
    { table: 'parcel', sql: expect.stringContaining('DROP COLUMN') },
    { table: 'parcel', sql: expect.stringContaining('RENAME COLUMN') },
  ]);
  expect(await command('publish', '--to', 'sandbox')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/parcel\.dock.*0 rows.*--allow-data-loss/),
  });
  expect((await command('publish', '--to', 'sandbox', '--allow-data-loss')).status).toBe(0);

  const [second, first] = (await command('history', '--json')).json();
  expect(first).toMatchObject({
    status: 'succeeded',
    description: 'First',
    tables: [{ name: 'public.parcel', version: 1 }],
  });
  expect(second.statements).toEqual(
    plan.json().statements.map(({ sql }) => ({ table: 'public.parcel', sql, applied: true })),
  );
  expect(await command('plan', '--to', 'sandbox', '--env', 'dev')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Basic mode'),
  });
  expect((await command('plan', '--to', 'sandbox', '--mode', 'gently')).status).toBe(2);
});
