import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '#main/project/project.ts';
import { Service } from '#main/service/service.ts';
import { killAt, kills } from '#tests/kills/killer.ts';
import { scratchFolder } from '#tests/support/scratch.ts';
import { teammate } from '#tests/support/teammates.ts';

const tableCount = 150;

async function twoProjects() {
  const folder = scratchFolder();
  const paths = ['我的 model', 'teammate'].map((name) => join(folder, `${name}.formwork`));
  const [mine, theirs] = paths.map((path) => teammate(new Service({ project: Project.create(path) })));
  await mine.sql(Array.from({ length: tableCount }, (_, n) => `CREATE TABLE t${n} (a int, b int);`).join(''));
  await theirs.take(await mine.bundle());
  for (const { project } of [mine, theirs]) await project.close();
  return paths;
}

/** The one round that every table is at. */
function roundOf(project) {
  const tables = project.documents.all('table');
  const round = tables[0].comment;
  expect(tables.map(({ comment, columns }) => [comment, columns[2].name])).toEqual(
    Array(tableCount).fill([round, `c${round}`]),
  );
  expect(project.index.search(`c${round}`, tableCount)).toHaveLength(tableCount);
  return Number(round);
}

for (const [kind, percent] of Object.entries({ edit: 25, import: 20, merge: 20 })) {
  const { moments, options } = kills(percent);
  test(`a killed ${kind} is there whole or not at all, and nothing acknowledged is lost`, options, async () => {
    const [path, other] = await twoProjects();
    await killAt(moments, [kind, path, other], async ({ begun, done }) => {
      const project = Project.open(path);
      const round = roundOf(project);
      expect([done, begun]).toContain(round);
      if (round > done) {
        project.revert('undo');
        expect(roundOf(project)).toBe(done);
      }
      await project.close();
    });
  });
}

const creations = kills(5);
test('a kill while a project is created leaves a whole one or none', creations.options, async () => {
  const [path] = await twoProjects();
  await killAt(creations.moments, ['create', path], async ({ begun, done }) => {
    for (const round of existsSync(`${path}.${begun}`) ? [done, begun] : [done]) {
      const project = Project.open(`${path}.${round}`);
      expect(project.documents.count('table')).toBeGreaterThan(10);
      await project.close();
    }
  });
});
