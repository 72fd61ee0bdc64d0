// Copying between engines at one size and at ten times that, once each. Memory should stay the same.
import { startServer } from '#tests/engines/launcher/start.ts';
import { duration, formwork, printTable, race } from './measure.ts';
import { ask, fillUsualTable, usualRowCount } from './usual-rows.ts';

const [source, target] = await Promise.all(['postgres', 'postgres'].map((name) => startServer(name)));
const results = [];
let made = 0;

/** Each of `sizes` is a number of rows and the arguments that choose them. Returns the tables that were made. */
async function copy(title, from, to, sizes) {
  const tables = [];
  const cells = [];
  for (const [rows, ...choice] of sizes) {
    const into = `copy_${made++}`;
    const { command } = await race(
      {
        command: {
          run: () => formwork('copy', '--from', from.url, ...choice, '--to', to.url, '--into', into, '--json'),
          check({ stdout }) {
            if (JSON.parse(stdout).written !== rows) throw new Error(`${title}: rows are missing.`);
          },
        },
      },
      1,
    );
    if (to === target) await ask(target, `DROP TABLE ${into}`);
    cells.push(rows.toLocaleString('en'), `${duration(command.milliseconds)}, ${command.megabytes} MB`);
    tables.push([rows, '--table', into]);
  }
  results.push([title, ...cells]);
  return tables;
}

const repeated = (table) =>
  [1, 10].map((times) => [
    times * usualRowCount,
    '--query',
    Array.from({ length: times }, () => `SELECT * FROM ${table}`).join(' UNION ALL '),
  ]);
const firstRows = (table, most) =>
  [most / 10, most].map((rows) => [rows, '--query', `SELECT * FROM ${table} LIMIT ${rows}`]);

await fillUsualTable(source, 'orders', usualRowCount);
await ask(
  source,
  `CREATE TABLE letters AS SELECT n, repeat(md5(n::text), 32768) AS body FROM generate_series(1, 500) n`,
);
await copy('PostgreSQL to PostgreSQL', source, target, repeated('orders'));
await copy('PostgreSQL to PostgreSQL, rows of 1 MB', source, target, firstRows('letters', 500));

const my = await startServer('mysql');
const [, [, , inMysql]] = await copy('PostgreSQL to MySQL', source, my, firstRows('orders', usualRowCount));
await copy('MySQL to PostgreSQL', my, target, repeated(inMysql));
const letters = await copy('PostgreSQL to MySQL, rows of 1 MB', source, my, firstRows('letters', 500));
await copy('MySQL to PostgreSQL, rows of 1 MB', my, target, letters);
await my.stop();

for (const [name, label] of Object.entries({ hive1: 'Hive 1.2', spark: 'Spark 3.5' })) {
  const warehouse = await startServer(name);
  const tables = await copy(`PostgreSQL to ${label}`, source, warehouse, firstRows('orders', usualRowCount / 10));
  await copy(`${label} to PostgreSQL`, warehouse, target, tables);
  await warehouse.stop();
}
await Promise.all([source.stop(), target.stop()]);
printTable('Copy at two sizes', ['', 'Rows', 'Time and peak memory', 'Rows', 'Time and peak memory'], results);
