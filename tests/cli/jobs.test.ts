import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formwork } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const fixtures = ['nightly.kjb', 'tidy.ktr'].map((name) => join(import.meta.dirname, 'fixtures', name));

test('a Kettle job survives an export, runs, and exits 1 down its error hop', { timeout: 120_000 }, async () => {
  const cwd = scratchFolder();
  const cli = (...args) => formwork(args, { cwd });
  writeFileSync(join(cwd, 'stock_0104.csv'), 'sku;bin;qty\nA-1;x;007\n');
  expect(await cli('import', 'one.formwork', ...fixtures)).toMatchObject({ status: 0 });
  expect(await cli('export', 'one.formwork', '--format', 'kettle', '--output', 'all.zip')).toMatchObject({ status: 0 });
  expect(await cli('import', 'two.formwork', 'all.zip')).toMatchObject({ status: 0 });

  const done = await cli('run', 'two.formwork', 'nightly', '--json');
  expect(done.json()).toMatchObject({ status: 'succeeded', read: 1, written: 1, rejected: 0 });
  expect(readFileSync(join(cwd, 'tidy.csv'), 'utf8')).toBe('on_hand,sku\n7,A-1\n');
  rmSync(join(cwd, 'tidy.csv'));
  const failed = await cli('run', 'two.formwork', 'nightly', '--param', 'DAY=0105');
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('stock_0105.csv cannot be read') });
});
