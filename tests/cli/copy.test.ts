import { expect, test } from 'vitest';
import { failureOf, given, load, sql, stagingTables } from '../copy/support.ts';
import { startMaxCompute } from '../stand-ins/maxcompute/server.ts';
import { useStandIn } from '../stand-ins/use.ts';
import { formwork } from '../support/cli.ts';

const standIn = useStandIn(() => startMaxCompute());
const rowsOf = async (table) => (await sql(standIn.url, `SELECT * FROM ${table}`)).map(String).sort();

test('the command needs exactly one of --table and --query', async () => {
  const copy = (...args) => formwork(['copy', '--from', standIn.url, '--to', standIn.url, '--into', 't', ...args]);
  expect([(await copy()).status, (await copy('--table', 'a', '--query', 'SELECT 1')).status]).toEqual([2, 2]);
});

test('the MaxCompute stand-in takes more rows than one statement holds, and copies them within itself', async () => {
  const note = `仓库 'a'\n\\ ]]> ${'x'.repeat(200)}`;
  const rows = Array.from({ length: 12_000 }, (_, n) => [String(9007199254740993n + BigInt(n)), note, '0.25']);
  await load(given({ id: 'bigint', note: 'string', price: 'decimal(9,2)' }, rows), standIn.url, 'parcel', {
    create: true,
  });
  const within = await formwork([
    'copy',
    '--from',
    standIn.url,
    '--table',
    'parcel',
    '--to',
    standIn.url,
    '--into',
    'twin',
    '--json',
  ]);
  expect(within.json()).toMatchObject({ path: 'engine', read: 12_000, written: 12_000 });
  expect(await sql(standIn.url, 'SELECT count(*), min(id), min(note), max(price) FROM twin')).toEqual([
    ['12000', ...rows[0]],
  ]);
});

test('its partitions are replaced, and a value that it would cut stops the load', async () => {
  await sql(standIn.url, 'CREATE TABLE scan (dock varchar(5)) PARTITIONED BY (ds string)');
  await load(
    given({ dock: 'string', ds: 'string' }, [
      ['north', 'a'],
      ['south', 'b'],
    ]),
    standIn.url,
    'scan',
  );
  const replace = (query) => load({ url: standIn.url, query }, standIn.url, 'scan', { mode: 'replace' });
  expect((await failureOf(replace(`SELECT concat(dock, '!') AS dock, ds FROM scan`))).message).toMatch(
    /Column dock.*"north!"/,
  );
  await replace(`SELECT upper(dock) AS dock, ds FROM scan WHERE ds = 'b'`);
  expect(await rowsOf('scan')).toEqual(['SOUTH,b']);
  expect(await stagingTables(standIn.url)).toEqual([]);
});

test('reading its rows out is refused with a pointer to mappings', async () => {
  const other = await startMaxCompute();
  const failure = await failureOf(
    load({ url: standIn.url, table: 'scan' }, other.url, 'scan', { create: true }),
  ).finally(other.stop);
  expect(failure.message).toContain('Use a mapping');
});
