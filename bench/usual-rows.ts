import { join } from 'node:path';
import { run } from './measure.ts';

export const usualRowCount = Number(process.env.ROWS ?? 1_000_000);

export const usualColumns = `id bigint PRIMARY KEY, customer int, amount decimal(18,2), weight double precision, paid boolean,
  day date, placed timestamp, code varchar(12), city varchar(40), note varchar(200)`;

export async function ask({ url, bin }, sql) {
  return (await run(join(bin, 'psql'), [url, '-qAtXc', sql])).stdout.trim();
}

/** Makes a PostgreSQL table of ten mixed columns with a primary key. */
export async function fillUsualTable(server, name, count) {
  await ask(
    server,
    `CREATE TABLE ${name} (${usualColumns});
    INSERT INTO ${name} SELECT n, n % 50000, n % 100000 / 100.0, n / 7.0::float8, n % 3 = 0, date '2030-01-01' + n % 365,
      timestamp '2030-01-01' + n * interval '1.000417 seconds', 'C' || n % 9973, '上海 ' || n % 300,
      md5(n::text) || ' ' || md5((n + 1)::text) || ' 备注' FROM generate_series(1, ${count}) n`,
  );
  await ask(server, `VACUUM ANALYZE ${name}`);
}
