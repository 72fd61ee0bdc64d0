import { expect, test } from 'vitest';
import { failureOf, given, load, sql, stagingTables, uniqueName } from './support.ts';

export function hiveCases(server, postgres) {
  async function create(definition) {
    const table = uniqueName('t');
    await sql(server.url, `CREATE TABLE ${table} ${definition}`);
    return table;
  }
  const rowsOf = async (table) => (await sql(server.url, `SELECT * FROM ${table}`)).map(String).sort();

  test('a text table refuses a value that would split it, from outside and from within', async () => {
    const table = await create(
      `(id int, address string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE`,
    );
    const types = { id: 'int', address: 'string' };
    await load(given(types, [['1', 'tab\there']]), server.url, table);
    const outside = await failureOf(
      load(
        given(types, [
          ['2', 'ok'],
          ['3', 'a,b'],
        ]),
        server.url,
        table,
        { mode: 'replace' },
      ),
    );
    expect(outside.message).toMatch(/Row 2, column address.*ORC or Parquet/);
    const within = await failureOf(
      load({ url: server.url, query: `SELECT 4 AS id, 'a\\nb' AS address` }, server.url, table),
    );
    expect(within.message).toMatch(/Column address.*"a\\nb".*ORC or Parquet/);
    expect(await rowsOf(table)).toEqual(['1,tab\there']);
    expect(await stagingTables(server.url)).toEqual([]);
  });

  test('a table is replaced from itself, and a value that would become NULL stops that', async () => {
    const table = await create('(id int, price decimal(6,2)) STORED AS ORC');
    await load(
      given({ id: 'int', price: 'string' }, [
        ['1', '1.25'],
        ['2', '9000.75'],
      ]),
      server.url,
      table,
    );
    const scaled = (factor) =>
      load({ url: server.url, query: `SELECT id, price * ${factor} AS price FROM ${table}` }, server.url, table, {
        mode: 'replace',
      });
    expect((await failureOf(scaled(3))).message).toMatch(/Column price.*27002.25/);
    expect(await scaled(-1)).toMatchObject({ path: 'engine', read: 2, written: 2 });
    expect(await rowsOf(table)).toEqual(['1,-1.25', '2,-9000.75']);
  });

  test('replacing takes one partition, those that receive rows, or all', async () => {
    const table = await create('(id int) PARTITIONED BY (ds string) STORED AS ORC');
    const put = (rows, rules) => load(given({ id: 'int', ds: 'string' }, rows), server.url, table, rules);
    await put([
      ['1', 'a'],
      ['2', 'b'],
      ['3', '华东 1/2'],
      ['0', null],
    ]);
    await load(given({ id: 'int' }, [['4']]), server.url, table, { mode: 'replace', partition: { ds: 'a' } });
    await put([['5', 'b']], { mode: 'replace-partitions' });
    const copied = uniqueName('partitions');
    await load({ url: server.url, table }, postgres.url, copied, { create: true });
    expect(await sql(postgres.url, `TABLE ${copied} ORDER BY id`)).toEqual([
      ['0', null],
      ['3', '华东 1/2'],
      ['4', 'a'],
      ['5', 'b'],
    ]);
    await put([['6', 'b']], { mode: 'replace' });
    expect(await rowsOf(table)).toEqual(['6,b']);
  });

  test('a long decimal becomes text, and times that the server would move are refused', async () => {
    const table = await create('(amount string, seen timestamp) STORED AS ORC');
    const digits = '1234567890123456789012345678.0123456789';
    await load({ url: server.url, query: `SELECT CAST('${digits}' AS decimal(38,10)) AS amount` }, server.url, table);
    for (const seen of ['1969-12-31 23:59:59.5', '1582-10-10 00:00:00']) {
      const failure = await failureOf(load(given({ seen: 'timestamp' }, [[null], [seen]]), server.url, table));

      expect(failure.message).toContain(`Row 2, column seen (timestamp): "${seen}"`);
    }
    expect(await rowsOf(table)).toEqual([`${digits},`]);
  });

  test('a cancel after rows were staged changes nothing and leaves nothing', async () => {
    const table = await create('(note string) STORED AS ORC');
    const controller = new AbortController();
    const source = given({ note: 'string' }, Array(5).fill(['x'.repeat(700_000)]), () => (controller.abort(), []));
    const failure = await failureOf(load(source, server.url, table, {}, { signal: controller.signal }));
    expect([failure.code, await rowsOf(table), await stagingTables(server.url)]).toEqual(['cancelled', [], []]);
  });

  test('arrays, maps and structs go in and come out', async () => {
    const table = await create(
      '(id int, tags array<string>, sizes map<int,array<bigint>>, spot struct<city:string,seen:timestamp>, weight float) STORED AS ORC',
    );
    const [source, back] = [uniqueName('nested'), uniqueName('back')];
    await sql(
      postgres.url,
      `CREATE TABLE ${source} (id int, tags text[], sizes jsonb, spot jsonb, weight real)`,
      `INSERT INTO ${source} VALUES
        (1, ARRAY['a"b', NULL, '', E'仓\\n\\x02\\\\', 'NULL'], '{"7": [9007199254740993, null], "8": []}', '{"city": "x,y", "seen": "2031-01-04 08:15:30.000417"}', 0.1),
        (2, '{}', '{}', '{"city": null, "seen": null}', 16777216), (3, NULL, NULL, NULL, NULL)`,
    );
    await load({ url: postgres.url, table: source }, server.url, table);
    await load({ url: server.url, query: `SELECT * FROM ${table}` }, postgres.url, back, { create: true });
    expect(await sql(postgres.url, `TABLE ${back} ORDER BY id`)).toEqual(
      await sql(postgres.url, `TABLE ${source} ORDER BY id`),
    );
  });

  test('rows past the first statement and the first page all arrive', async () => {
    const [table, back] = [uniqueName('many'), uniqueName('back')];
    const query = `SELECT n, repeat(md5(n::text), 5) AS note FROM generate_series(1, 23000) n`;
    await load({ url: postgres.url, query }, server.url, table, { create: true });
    expect(await load({ url: server.url, table }, postgres.url, back, { create: true })).toMatchObject({
      written: 23_000,
    });
    expect(await sql(postgres.url, `SELECT count(*) FROM (${query} INTERSECT TABLE ${back}) t`)).toEqual([['23000']]);
  });
}
