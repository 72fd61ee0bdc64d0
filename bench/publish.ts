// Planning and first publishing, against pg_dump with apgdiff and against the engines' own clients.
// TABLES changes the size. `node bench/publish.ts mysql` runs one engine.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '#tests/engines/launcher/start.ts';
import { formwork, measure, race, report, run, runs, scratch } from './measure.ts';
import { saveProject, usualTables } from './usual-schema.ts';

const folder = scratch();
const count = Number(process.env.TABLES ?? 1000);
const template = await saveProject(join(folder, 'template.formwork'), usualTables({ tables: count }));
let made = 0;

function freshProject() {
  const path = join(folder, `${made++}.formwork`);
  copyFileSync(template, path);
  return path;
}

/** The statements that a publish would run, as a script in which each commits by itself. */
async function script(url) {
  const { statements } = JSON.parse((await formwork('plan', freshProject(), '--to', url, '--json')).stdout);
  const path = join(folder, `${made++}.sql`);
  writeFileSync(path, statements.map(({ sql }) => `${sql};\n`).join(''));
  return path;
}

async function firstPublish(title, url, reset, clients, rounds) {
  await reset();
  const path = await script(url);
  let project;
  const peers = Object.entries(clients).map(([name, client]) => [name, { prepare: reset, run: () => client(path) }]);
  const { 'formwork publish': own, ...others } = await race(
    {
      ...Object.fromEntries(peers),
      'formwork publish': {
        prepare: () => reset().then(() => (project = freshProject())),
        run: () => formwork('publish', project, '--to', url),
      },
    },
    rounds,
  );
  report(`First publish to ${title}`, { 'formwork publish': own, ...others }, { psql: 1, 'mysql client': 1 });
  return project;
}

async function postgres({ url: admin, bin }) {
  const url = admin.replace(/\w+$/, 'bench');
  const psql = (...args) => run(join(bin, 'psql'), ['-q', '-v', 'ON_ERROR_STOP=1', ...args]);
  const reset = () => psql(admin, '-c', 'DROP DATABASE IF EXISTS bench', '-c', 'CREATE DATABASE bench');
  const project = await firstPublish('PostgreSQL', url, reset, { psql: (path) => psql(url, '-f', path) }, runs);

  const [known, dumped] = [join(folder, 'known.sql'), join(folder, 'dumped.sql')];
  // apgdiff cannot read the psql commands that newer dumps begin and end with.
  const dump = async (path) =>
    writeFileSync(path, (await run(join(bin, 'pg_dump'), ['-s', url])).stdout.replace(/^\\.*$/gm, ''));
  await dump(known);
  const apgdiff = () => measure('apgdiff', [known, dumped]);
  report(
    'Plan, nothing changed',
    await race({
      'formwork plan': () => formwork('plan', project, '--to', url),
      'pg_dump -s': () => dump(dumped),
      'pg_dump and apgdiff': () => dump(dumped).then(apgdiff),
    }),
    { 'pg_dump and apgdiff': 3 },
  );
}

async function mysql({ url, port, bin }) {
  const client = (sql) =>
    run(join(bin, 'mysql'), ['-h127.0.0.1', `-P${port}`, '-uroot', '--default-character-set=utf8mb4', '-e', sql]);
  const reset = () => client('DROP DATABASE IF EXISTS test; CREATE DATABASE test');
  await firstPublish('MySQL', url, reset, { 'mysql client': (path) => client(`source ${path}`) }, Math.min(runs, 3));
}

for (const [name, measure] of Object.entries({ postgres, mysql })) {
  if (process.argv[2] && process.argv[2] !== name) continue;
  const server = await startServer(name);
  try {
    await measure(server);
  } finally {
    await server.stop();
  }
}
