import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';

/** Runs statements as a colleague would, and gives the last one's rows as text. */
export async function rowsOf(url, sql) {
  const client = new pg.Client({
    connectionString: url.replace(/^\w+/, 'postgres').replace(/\?.*/, ''),
    types: { getTypeParser: () => String },
  });
  await client.connect();
  try {
    return [await client.query({ text: sql, rowMode: 'array' })].flat().at(-1).rows;
  } finally {
    await client.end();
  }
}

export async function newDatabase(serverUrl, sql = '') {
  const name = `db_${randomBytes(4).toString('hex')}`;
  await rowsOf(serverUrl, `CREATE DATABASE ${name}`);
  const url = new URL(`/${name}`, serverUrl).href;
  await rowsOf(url, sql);
  return url;
}

/** Every byte of a project's file and of its write-ahead log. */
export function bytesOfProject(path) {
  const files = readdirSync(dirname(path)).filter((name) => name.includes('.formwork'));
  return files.map((name) => readFileSync(join(dirname(path), name), 'latin1')).join('');
}

export const orderDdl = `CREATE EXTERNAL TABLE dli_data.dli_order (
  order_id VARCHAR(12), order_channel VARCHAR(32), order_time TIMESTAMP, cust_code VARCHAR(6), pay_amount DOUBLE, real_pay DOUBLE
) STORED AS parquet LOCATION 'obs://dli-obs01/dli_order';`;

export const orderRows = `CREATE SCHEMA dli_data;
  CREATE TABLE dli_data.dli_order (order_id text, order_channel text, order_time timestamp, cust_code text, pay_amount float8, real_pay float8);
  INSERT INTO dli_data.dli_order VALUES
    ('202301050001', 'web', '2023-01-05 10:00', 'C00001', 100.5, 90.25), ('202301310002', '门店', '2023-01-31 23:59:59', 'C00001', 20, 19.5),
    ('202301090003', 'web', '2023-01-09 08:00', 'C00002', 7, 7), ('202302010004', 'app', '2023-02-01 00:00', 'C00001', 300, 280),
    ('202212310005', 'web', '2022-12-31 23:59:59', 'C00001', 999, 999);`;

export const monthlyDdl = `CREATE TABLE dws_monthly_order (
  order_month CHAR(8), cust_code VARCHAR(6), order_count INT, total_pay_amount DOUBLE PRECISION, total_real_pay DOUBLE PRECISION)`;

export const monthlyLoad = `INSERT INTO dws_data.dws_monthly_order (order_month, cust_code, order_count, total_pay_amount, total_real_pay)
SELECT TO_CHAR(order_time, 'MON-YYYY'), cust_code, COUNT(*), SUM(pay_amount), SUM(real_pay)
FROM dws_data.dli_pq_order WHERE DATE_PART('Year', order_time) = \${year} GROUP BY TO_CHAR(order_time, 'MON-YYYY'), cust_code;`;

export const monthlyTotals = [
  ['FEB-2023', 'C00001', '1', '300', '280'],
  ['JAN-2023', 'C00001', '2', '120.5', '109.75'],
  ['JAN-2023', 'C00002', '1', '7', '7'],
];
