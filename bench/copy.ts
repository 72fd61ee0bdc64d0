// ROWS sets the table's size, and HIVE_ROWS=0 leaves Hive out. pgloader and GNU time must be on the PATH.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import mysql from 'mysql2';
import pg from 'pg';
import { startServer } from '../tests/engines/launcher/start.ts';
import { formwork, race, report, run, runs, scratch } from './measure.ts';

const rows = Number(process.env.ROWS ?? 1_000_000);
const hiveRows = Number(process.env.HIVE_ROWS ?? 200_000);
const [source, target, my] = await Promise.all(['postgres', 'postgres', 'mysql'].map((name) => startServer(name)));

const psql = ({ url, bin }) => `${join(bin, 'psql')} -qX -v ON_ERROR_STOP=1 ${url}`;
const shell = (command) => run('bash', ['-o', 'pipefail', '-c', command]);
const ask = async ({ url, bin }, sql) => (await run(join(bin, 'psql'), [url, '-qAtXc', sql])).stdout.trim();

const columns = (
  moment,
) => `id bigint PRIMARY KEY, customer int, amount decimal(18,2), weight double precision, paid boolean,
  day date, placed ${moment}, code varchar(12), city varchar(40), note varchar(200)`;
const generated = (
  count,
) => `SELECT n::bigint AS id, n % 50000 AS customer, (n % 100000 / 100.0)::decimal(18,2) AS amount,
  n / 7.0::float8 AS weight, n % 3 = 0 AS paid, date '2030-01-01' + n % 365 AS day,
  timestamp '2030-01-01' + n * interval '1.000417 seconds' AS placed, 'C' || n % 9973 AS code, '上海 ' || n % 300 AS city,
  md5(n::text) || ' ' || md5((n + 1)::text) || ' 备注' AS note FROM generate_series(1, ${count}) n`;

await ask(source, `CREATE TABLE orders (${columns('timestamp')}); INSERT INTO orders ${generated(rows)}`);
await ask(source, 'VACUUM ANALYZE');
await ask(target, `CREATE TABLE orders (${columns('timestamp')})`);
const copy = (from, to, table = 'orders') =>
  formwork('copy', '--from', from.url, '--table', table, '--to', to.url, '--into', table);

async function timed(title, count, work) {
  const started = performance.now();
  await work();
  console.log(`${title}: ${Math.round((count * 1000) / (performance.now() - started)).toLocaleString('en')} rows/s`);
}

/** Every contender fills the same empty table, whose primary key is already there. */
async function compare(title, contenders) {
  const filling = (fill) => ({
    prepare: () => ask(target, 'TRUNCATE orders; CHECKPOINT'),
    async run() {
      const started = performance.now();
      await fill();
      const elapsed = performance.now() - started;
      if (Number(await ask(target, 'SELECT count(*) FROM orders')) !== rows) throw new Error('Rows are missing.');
      return elapsed;
    },
  });
  const entries = Object.entries(contenders).map(([name, fill]) => [name, filling(fill)]);
  const medians = await race(Object.fromEntries(entries), Math.min(runs, 3));
  report(
    `${title}, ${rows.toLocaleString('en')} rows (formwork: ${Math.round((rows * 1000) / medians.formwork).toLocaleString('en')} rows/s)`,
    medians,
  );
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

async function peakMegabytes(...args) {
  const cli = join(import.meta.dirname, '../bin/formwork.js');
  const { stderr } = await run('time', [
    '-f',
    '%M',
    process.execPath,
    cli,
    'copy',
    ...args,
    '--to',
    target.url,
    '--into',
    'measured',
  ]);
  await ask(target, 'DROP TABLE measured');
  return Math.round(Number(stderr.trim().split('\n').at(-1)) / 1024);
}

const script = join(scratch(), 'orders.load');
writeFileSync(
  script,
  `LOAD DATABASE FROM ${source.url} INTO ${target.url} WITH data only, include no drop, create no tables, prefetch rows = 10000;`,
);
await compare('PostgreSQL to PostgreSQL', {
  formwork: () => copy(source, target),
  'psql | psql': () =>
    shell(`${psql(source)} -c 'COPY orders TO STDOUT' | ${psql(target)} -c 'COPY orders FROM STDIN'`),
  // If it crashes, it waits at a debugger prompt unless its input is closed.
  pgloader: () => shell(`pgloader --root-dir ${scratch()} ${script} </dev/null`),
});

await timed('\nPostgreSQL to MySQL', rows, () => copy(source, my));
const client = `${join(my.bin, 'mysql')} --no-defaults -h 127.0.0.1 -P ${my.port} -u root --default-character-set=utf8mb4 --quick -BN test`;
await compare('MySQL to PostgreSQL', {
  formwork: () => copy(my, target),
  'mysql | psql': () => shell(`${client} -e 'SELECT * FROM orders' | ${psql(target)} -c 'COPY orders FROM STDIN'`),
  'INSERTs of 1,000 rows': inserts,
});

console.log('\nPeak memory');
for (const times of [1, 10]) {
  const repeats = Array.from({ length: times }, () => 'SELECT * FROM orders').join(' UNION ALL ');
  for (const [name, { url }] of Object.entries({ PostgreSQL: source, MySQL: my }))
    console.log(
      `  from ${name}, ${(times * rows).toLocaleString('en')} rows: ${await peakMegabytes('--from', url, '--query', repeats)} MB`,
    );
}
await my.stop();

for (const name of hiveRows > 0 ? ['hive1', 'spark'] : []) {
  const warehouse = await startServer(name);
  await ask(source, `CREATE TABLE ${name} AS ${generated(hiveRows)}`);
  await timed(`PostgreSQL to ${name}`, hiveRows, () => copy(source, warehouse, name));
  await timed(`${name} to PostgreSQL`, hiveRows, () => copy(warehouse, target, name));
  await warehouse.stop();
}
await Promise.all([source.stop(), target.stop()]);
