import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it } from 'vitest';
import { cliSource } from '../support/cli.ts';
import { column } from './rig.ts';

/** Kills the command while its publish waits for a table that this test holds. */
export function killedPublishCase(makeRig) {
  it('finishes the job of a process that was killed', async () => {
    const rig = makeRig();
    const tables = ['first', 'held'].map((name) => rig.table(name, [column('a', 'int'), column('b', 'int')]));
    await rig.publish();
    for (const table of tables) {
      await rig.insert(table, [1, 2]);
      table.edit(({ columns: [a, b] }) => ([a.name, b.name] = ['b', 'a']));
    }
    const status = async () => (await rig.api.publish.history({ tableId: tables[1].id }))[0].status;

    await rig.session(async (reader) => {
      await reader.execute('BEGIN');
      await reader.query(`SELECT * FROM ${tables[1]}`);
      const child = spawn(process.execPath, [
        cliSource,
        'publish',
        rig.project.path,
        '--to',
        rig.target,
        '--table',
        rig.name('*'),
      ]);
      let progress = '';
      for await (const chunk of child.stderr.iterator({ destroyOnReturn: false }))
        if ((progress += chunk).match(/Rename column/g)?.length > 3) break;
      expect(await status(), progress).toBe('publishing');
      child.kill('SIGKILL');
      await once(child, 'exit');
    });

    expect(await status()).toBe('failed');
    await rig.publish();
    for (const table of tables) expect(await rig.rows(table, 'a, b')).toEqual([['2', '1']]);
  });
}
