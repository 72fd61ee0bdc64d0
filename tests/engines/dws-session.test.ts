import { describe, expect, onTestFinished, test } from 'vitest';
import { resolveUrl } from '#main/engines/target.ts';
import { startDws } from '#tests/stand-ins/dws/server.ts';
import { withSessionOn } from './proxied.ts';
import { useServer } from './servers.ts';

const postgres = useServer('postgres9');
const open = (options = {}) => withSessionOn(startDws(postgres.url, options));

describe('a session on the DWS stand-in', () => {
  test.each(['ORA', 'TD', 'MySQL'])('finds the version and the %s compatibility mode', async (compatibility) => {
    const { session } = await open({ version: '8.1.1', compatibility });
    expect(session.server).toMatchObject({ version: '8.1.1', traits: { compatibility: compatibility.toUpperCase() } });
    expect(await session.inspect([{}])).toEqual([]);
  });

  test('says so when the server is plain PostgreSQL', async () => {
    await expect(resolveUrl(postgres.url.replace('postgres', 'dws')).connect()).rejects.toThrow(/is not GaussDB/);
  });

  test.each([
    ['a SHA-256 login', { login: 'sha256' }, /password_encryption_type to 1 and then reset/],
    ['a wrong password', { password: 'another' }, /locks an account/],
  ])('explains %s and does not try again', async (_, change, message) => {
    const standIn = await startDws(postgres.url);
    onTestFinished(standIn.stop);
    Object.assign(standIn.options, change);
    await expect(resolveUrl(standIn.url).connect()).rejects.toThrow(message);
    expect(standIn.logins).toBe(1);
  });

  test('reads orientation, distribution, partitions and its own types', async () => {
    const { session, inspect } = await open();
    await session.execute(`
      CREATE TABLE scan ("Id" bigint, ds date, dock nvarchar2(8) DEFAULT 'north', tries tinyint, PRIMARY KEY ("Id", ds))
        WITH (orientation = column, compression = high) DISTRIBUTE BY HASH ("Id")
        PARTITION BY RANGE (ds) (PARTITION p1 VALUES LESS THAN ('2030-01-01'), PARTITION rest VALUES LESS THAN (MAXVALUE));
      CREATE INDEX by_dock ON scan (dock) LOCAL;
      CREATE TABLE lane (code text) DISTRIBUTE BY REPLICATION`);
    const scan = await inspect('scan');
    expect(scan.columns.map(({ type }) => type)).toEqual([
      'bigint',
      'timestamp(0) without time zone',
      'nvarchar2(8)',
      'tinyint',
    ]);
    expect(scan.columns[2].default).toEqual({ kind: 'literal', value: 'north' });
    expect(scan.columns[3].typeDefinition).toBeUndefined();
    expect(scan.indexes).toMatchObject([{ name: 'by_dock', parts: [{ column: 'dock' }] }]);
    expect(scan.options).toEqual({
      orientation: 'column',
      'with.compression': 'high',
      distribution: 'hash',
      distributionColumns: 'Id',
      partitionBy:
        "RANGE (ds) (PARTITION p1 VALUES LESS THAN ('2030-01-01 00:00:00'::timestamp(0) without time zone), PARTITION rest VALUES LESS THAN (MAXVALUE))",
    });
    expect((await inspect('lane')).options).toEqual({ orientation: 'row', distribution: 'replication' });
  });
});

test('the DWS stand-in refuses what DWS refuses', async () => {
  const { session } = await open({ version: '8.1.1' });
  await session.execute(`
    CREATE TABLE t (id int, n int, s varchar(4) NOT NULL) WITH (orientation = column) DISTRIBUTE BY HASH (id)
      PARTITION BY RANGE (n) (PARTITION low VALUES LESS THAN (10))`);
  const refusals = {
    "SELECT to_regclass('t')": /TO_REGCLASS/,
    'SELECT count(*) FILTER (WHERE true) FROM pg_class': /FILTER/,
    'SELECT * FROM pg_matviews': /PG_MATVIEWS/,
    'SELECT json_agg(1)': /8\.1\.2/,
    "SET lock_timeout = '1s'": /LOCK_TIMEOUT/,
    'CREATE TABLE u (n int) DISTRIBUTE BY ROUNDROBIN': /8\.1\.2/,
    'CREATE TABLE u (n float8) DISTRIBUTE BY HASH (n)': /hash distributable/,
    'CREATE TABLE u (n int PRIMARY KEY, m int) DISTRIBUTE BY HASH (m)': /must contain/,
    'CREATE TABLE u (n int, b bytea) WITH (orientation = column)': /column store/,
    'CREATE TABLE u (n int REFERENCES t)': /REFERENCES/,
    'ALTER TABLE t ALTER COLUMN id TYPE bigint': /distribution or partition/,
    'ALTER TABLE t ALTER COLUMN s TYPE int USING s::int': /family/,
    'ALTER TABLE t ALTER COLUMN n SET NOT NULL': /8\.2\.0/,
    'ALTER TABLE t ADD COLUMN m serial': /auto-increment/,
    'ALTER TABLE t SET (orientation = row)': /orientation/,
    "INSERT INTO t VALUES (1, 1, '汉字')": /too long/,
    "INSERT INTO t VALUES (1, 1, '')": /not-null/,
    "INSERT INTO t VALUES (1, 10, 'a')": /any table partition/,
  };
  for (const [sql, detail] of Object.entries(refusals)) {
    await expect(session.execute(sql), sql).rejects.toMatchObject({ detail: expect.stringMatching(detail) });
  }
});
