import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formwork } from '#tests/support/cli.ts';
import { scratchFolder } from '#tests/support/scratch.ts';

test('FML is recognised by its content, keys cross files, and a layer’s checker fails the check', async () => {
  const cwd = scratchFolder();
  const run = (command, ...args) => formwork([command, 'p.formwork', ...args], { cwd });
  writeFileSync(
    join(cwd, 'a.txt'),
    `CREATE LAYER dwd (CHECKER regex prefix 'dwd_\\w+')
     CREATE FACT TABLE leg (hub BIGINT, DIM KEY (hub) REFERENCES dim_hub) WITH ('data_layer'='dwd')`,
  );
  writeFileSync(join(cwd, 'b.fml'), 'CREATE DIM TABLE dim_hub (id BIGINT PRIMARY KEY)');
  expect(await run('import', 'a.txt', 'b.fml')).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining('note:'),
  });
  expect((await run('export', '--format', 'fml')).stdout).toContain('DIM KEY (hub) REFERENCES dim_hub (id)');
  expect(await run('check')).toMatchObject({ status: 1, stdout: expect.stringContaining('dwd_\\w+') });
});
