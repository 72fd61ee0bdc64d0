import { join } from 'node:path';
import { expect } from 'vitest';
import { resolveTarget, withSession } from '#main/engines/target.ts';
import { Project } from '#main/project/project.ts';
import { Service } from '#main/service/service.ts';
import { column, Rig } from '../publish/rig.ts';
import { scratchFolder } from '../support/scratch.ts';
import { killAt } from './killer.ts';

/** Opens the project for one piece of work, so that the Sandbox is free afterwards. */
export async function withRig(path, target, work) {
  const service = new Service({ project: Project.openOrCreate(path) });
  try {
    const server = await withSession(resolveTarget(service.project, target), {}, async (session) => session.server);
    const rig = new Rig({ target: () => target }, service, server);
    rig.tableIds = service.project.documents.summaries('table').map(({ id }) => id);
    await work(rig);
  } finally {
    await service.close();
  }
}

/** Each round renames filled tables, swaps two columns' names and adds one, in place or by a rebuild. */
export async function killPublishes(moments, target) {
  const path = join(scratchFolder(), '发布 test.formwork');
  await withRig(path, target, async (rig) => {
    const tables = ['parcel', 'depot', 'van'].map((name) => rig.table(name, [column('a', 'int'), column('b', 'int')]));
    await rig.publish();
    for (const table of tables) await rig.insert(table, [1, 2], [3, 4]);
  });
  await killAt(moments, ['publish', path, target], ({ begun }) =>
    withRig(path, target, async (rig) => {
      await rig.publish();
      for (const id of rig.tableIds) {
        const table = rig.draft({ id });
        const names = table.model.columns.map(({ name }) => name);
        expect(names).toContain(`c${begun}`);
        expect(await rig.rows(table, names.slice(0, 2).join())).toEqual([
          ['1', '2'],
          ['3', '4'],
        ]);
        expect((await rig.api.publish.history({ tableId: id })).map(({ status }) => status)).not.toContain(
          'publishing',
        );
      }
    }),
  );
}
