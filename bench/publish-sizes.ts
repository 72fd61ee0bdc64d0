// Publishing, planning and pulling at several sizes, once each, on servers with their default settings.
import { join } from 'node:path';
import { startServer } from '#tests/engines/launcher/start.ts';
import { duration, formwork, printTable, race, scratch } from './measure.ts';
import { saveProject, usualTables } from './usual-schema.ts';

const cases = [
  ['postgres', 'PostgreSQL, 100 tables', { tables: 100 }],
  ['postgres', 'PostgreSQL, 1,000 tables', { tables: 1000 }],
  ['postgres', 'PostgreSQL, 10,000 tables', { tables: 10_000 }],
  ['postgres', 'PostgreSQL, 10,000 tables of 3 columns', { tables: 10_000, columns: 3 }],
  ['hive1', 'Hive 1.2, 20 tables', { tables: 20 }],
  ['hive1', 'Hive 1.2, 200 tables', { tables: 200 }],
  ['hive1', 'Hive 1.2, one table of 5,000 columns', { tables: 1, columns: 5000 }],
];

const rows = [];
for (const [engine, title, shape] of cases) {
  const folder = scratch();
  const project = await saveProject(join(folder, 'model.formwork'), usualTables(shape));
  const { url, stop } = await startServer(engine);
  const results = await race(
    {
      publish: () => formwork('publish', project, '--to', url),
      plan: {
        run: () => formwork('plan', project, '--to', url, '--json'),
        check({ stdout }) {
          if (JSON.parse(stdout).statements.length > 0) throw new Error(`${title}: the next plan is not empty.`);
        },
      },
      pull: () => formwork('pull', join(folder, 'pulled.formwork'), '--from', url),
    },
    1,
  );
  await stop();
  rows.push([
    title,
    ...Object.values(results).map(({ milliseconds, megabytes }) => `${duration(milliseconds)}, ${megabytes} MB`),
  ]);
}
printTable('Engines at several sizes', ['', 'First `publish`', 'The next `plan`', '`pull`'], rows);
