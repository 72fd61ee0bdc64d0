import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formwork } from '#tests/support/cli.ts';
import { scratchFolder } from '#tests/support/scratch.ts';

test('the template imports, and never overwrites a file', async () => {
  const cwd = scratchFolder();
  const run = (...args) => formwork(args, { cwd });
  await run('template', 'tables.xlsx', '--language', 'zh');
  expect(await run('template', 'tables.xlsx')).toMatchObject({ status: 1, stderr: expect.stringContaining('exists') });
  expect((await run('import', 'p.formwork', 'tables.xlsx')).stdout).toContain('as xlsx: 2 new');
});

test('a bad cell stops the import, and --heading corrects a match', async () => {
  const cwd = scratchFolder();
  const run = (...args) => formwork(['import', 'p.formwork', 'hub.csv', ...args], { cwd });
  writeFileSync(join(cwd, 'hub.csv'), 'Column;Type;SQL\nid;Number of the hub;bigint\n');
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringContaining('hub.csv, row 2, column B (Type)') });
  expect(existsSync(join(cwd, 'p.formwork'))).toBe(false);
  expect(await run('--heading', 'SQL=type', '--heading', 'Type=comment')).toMatchObject({ status: 0 });
  const [table] = (await formwork(['tables', 'p.formwork', '--json'], { cwd })).json();
  expect(table).toMatchObject({ name: 'hub', columns: [{ name: 'id', type: 'bigint', comment: 'Number of the hub' }] });
});
