import { describe, expect, test } from 'vitest';
import { openSession, resolveUrl } from '#main/engines/target.ts';
import { startHologres } from '#tests/stand-ins/hologres/server.ts';
import { withSessionOn } from './proxied.ts';
import { useServer } from './servers.ts';

const postgres = useServer('postgres11');
const open = (options = {}) => withSessionOn(startHologres(postgres.url, options));

describe('a session on the Hologres stand-in', () => {
  test('finds the version, and hides the system schemas', async () => {
    const { session } = await open({ version: '2.2.19' });
    expect(session.server).toMatchObject({ product: 'Hologres', version: '2.2.19', dialect: 'hologres' });
    expect(await session.listSchemas()).toEqual(['public']);
    expect(await session.listTables()).toEqual([]);
  });

  test('says so when the server is plain PostgreSQL, or the secret is wrong', async () => {
    await expect(resolveUrl(postgres.url.replace('postgres', 'hologres')).connect()).rejects.toThrow(/is not Hologres/);
    const { standIn } = await open();
    await expect(openSession('hologres', standIn.endpoint.target, { password: 'x' })).rejects.toMatchObject({
      code: 'login-refused',
    });
  });

  test('reads properties and partitions, without the bookkeeping', async () => {
    const { session, inspect } = await open();
    await session.execute(`
      CREATE TABLE scan ("Id" bigint, at timestamptz NOT NULL, ds text, PRIMARY KEY ("Id", ds)) PARTITION BY LIST (ds)
        WITH (orientation = 'row,column', distribution_key = '"Id"', clustering_key = 'at', "binlog.level" = 'replica');
      CREATE TABLE scan_01 PARTITION OF scan FOR VALUES IN ('01')`);
    expect((await inspect('scan')).options).toEqual({
      orientation: 'row,column',
      distribution_key: '"Id"',
      clustering_key: 'at',
      event_time_column: 'at',
      bitmap_columns: 'ds',
      dictionary_encoding_columns: 'ds:auto',
      'property.binlog.level': 'replica',
      partitionBy: 'LIST (ds)',
      'partition.scan_01': "FOR VALUES IN ('01')",
    });
    expect((await session.listTables()).map(({ name }) => name)).toEqual(['scan']);
  });

  test('reads logical partitions, dynamic tables and real-time materialized views', async () => {
    const { session, inspect } = await open();
    await session.execute(`
      CREATE TABLE scan (id bigint, ds date NOT NULL) LOGICAL PARTITION BY LIST (ds) WITH (mutate_type = 'appendonly');
      CREATE MATERIALIZED VIEW live AS SELECT ds, count(*) FROM scan GROUP BY ds;
      CREATE DYNAMIC TABLE late WITH (freshness = '1 hour') AS SELECT id FROM scan WHERE id > 0`);
    expect((await inspect('scan')).options).toMatchObject({ logicalPartitions: 'true', partitionBy: 'LIST (ds)' });
    expect(await inspect('late')).toMatchObject({
      query: 'SELECT id FROM scan WHERE id > 0',
      options: { 'property.freshness': '1 hour' },
    });
    expect((await inspect('live')).options).toEqual({ realTime: 'true' });
    expect((await session.listTables()).map(({ type }) => type)).toEqual([
      'materialized-view',
      'materialized-view',
      'table',
    ]);
  });
});

test('the Hologres stand-in refuses what Hologres refuses', async () => {
  const { session } = await open();
  await session.execute('CREATE TABLE t (id int PRIMARY KEY, n int, s varchar(8))');
  const refusals = {
    'CREATE TABLE u (n numeric)': /type numeric/,
    'CREATE TABLE u (n float8 PRIMARY KEY)': /primary key column/,
    'CREATE TABLE u (n int UNIQUE)': /UNIQUE/,
    'CREATE TABLE u (n int) PARTITION BY RANGE (n)': /only LIST/,
    "CREATE TABLE u (n int) WITH (clustering_key = 'n')": /clustering_key/,
    "CREATE TABLE u (n int PRIMARY KEY, m int) WITH (distribution_key = 'm')": /subset/,
    "CALL set_table_property('t', 'orientation', 'row')": /transaction that creates/,
    'CREATE INDEX ON t (n)': /INDEX/,
    'ALTER TABLE t ALTER COLUMN n TYPE bigint': /not supported/,
    'ALTER TABLE t ALTER COLUMN s TYPE varchar(4)': /not supported/,
    'ALTER TABLE t ALTER COLUMN n SET NOT NULL': /not supported/,
    'ALTER TABLE t ADD COLUMN m int DEFAULT 1': /only a name and a type/,
    'ALTER TABLE t DROP COLUMN n': /not enabled/,
    'SET hg_experimental_enable_drop_column = on; ALTER TABLE t DROP COLUMN id': /key column/,
    'CREATE TABLE u (n int); INSERT INTO u VALUES (1)': /share a transaction/,
    'CREATE MATERIALIZED VIEW v AS SELECT * FROM t': /GROUP BY/,
  };
  for (const [sql, detail] of Object.entries(refusals)) {
    await expect(session.execute(sql), sql).rejects.toMatchObject({ detail: expect.stringMatching(detail) });
  }
});
