// Copying the usual table into PostgreSQL, beside pgloader, client pipes and batched INSERTs. ROWS sets its size.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import mysql from 'mysql2';
import pg from 'pg';
import { startServer } from '#tests/engines/launcher/start.ts';
import { formwork, measure, race, report, runs, scratch } from './measure.ts';
import { ask, fillUsualTable, usualColumns, usualRowCount } from './usual-rows.ts';

const [source, target, my] = await Promise.all(['postgres', 'postgres', 'mysql'].map((name) => startServer(name)));

const psql = ({ url, bin }) => `${join(bin, 'psql')} -qX -v ON_ERROR_STOP=1 ${url}`;
const shell = (command) => measure('bash', ['-o', 'pipefail', '-c', command]);
const copy = (from, to) =>
  formwork('copy', '--from', from.url, '--table', 'orders', '--to', to.url, '--into', 'orders');

/** Every contender fills the same empty table, whose primary key is already there. */
async function compare(title, contenders, targets) {
  const filling = (fill) => ({
    prepare: () => ask(target, 'TRUNCATE orders; CHECKPOINT'),
    run: fill,
    async check() {
      if (Number(await ask(target, 'SELECT count(*) FROM orders')) !== usualRowCount)
        throw new Error('Rows are missing.');
    },
  });
  const entries = Object.entries(contenders).map(([name, fill]) => [name, filling(fill)]);
  report(title, await race(Object.fromEntries(entries), Math.min(runs, 3)), targets);
}

/** As a row-by-row tool loads: INSERTs of 1,000 rows in one transaction. */
async function inserts() {
  const [reader, writer] = [mysql.createConnection({ uri: my.url, dateStrings: true }), new pg.Client(target.url)];
  await writer.connect();
  await writer.query('BEGIN');
  let group = [];
  const flush = () => {
    const tuples = group.map((row, at) => `(${row.map((_, index) => `$${at * row.length + index + 1}`)})`);
    return writer.query(`INSERT INTO orders VALUES ${tuples}`, group.flat()).then(() => (group = []));
  };
  for await (const row of reader.query({ sql: 'SELECT * FROM orders', rowsAsArray: true }).stream())
    if (group.push(row) === 1000) await flush();
  if (group.length > 0) await flush();
  await writer.query('COMMIT');
  reader.end();
  await writer.end();
}

await fillUsualTable(source, 'orders', usualRowCount);
await ask(target, `CREATE TABLE orders (${usualColumns})`);
const script = join(scratch(), 'orders.load');
writeFileSync(
  script,
  `LOAD DATABASE FROM ${source.url} INTO ${target.url} WITH data only, include no drop, create no tables, prefetch rows = 10000;`,
);
await compare(
  'Copy from PostgreSQL to PostgreSQL',
  {
    'formwork copy': () => copy(source, target),
    'a psql pipe': () =>
      shell(`${psql(source)} -c 'COPY orders TO STDOUT' | ${psql(target)} -c 'COPY orders FROM STDIN'`),
    // If it crashes, it waits at a debugger prompt unless its input is closed.
    pgloader: () => shell(`pgloader --root-dir ${scratch()} ${script} </dev/null`),
  },
  { 'a psql pipe': 0.85, pgloader: 2.5 },
);

await copy(source, my);
const client = `${join(my.bin, 'mysql')} --no-defaults -h 127.0.0.1 -P ${my.port} -u root --default-character-set=utf8mb4 --quick -BN test`;
await compare(
  'Copy from MySQL to PostgreSQL',
  {
    'formwork copy': () => copy(my, target),
    'a client pipe': () => shell(`${client} -e 'SELECT * FROM orders' | ${psql(target)} -c 'COPY orders FROM STDIN'`),
    'INSERTs of 1,000 rows': inserts,
  },
  { 'a client pipe': 0.7, 'INSERTs of 1,000 rows': 2 },
);
await Promise.all([source, target, my].map((server) => server.stop()));
