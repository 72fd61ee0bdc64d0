import { connect as connectSocket, createServer } from 'node:net';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { resolveUrl } from '#main/engines/target.ts';
import { mysqlFixture, postgresFixture } from '#tests/support/catalog-fixtures.ts';
import { expectMysqlCatalog, expectPostgresCatalog, expectRecreatable } from '#tests/support/catalog-expectations.ts';
import { useServer } from './servers.ts';

const postgres = (release) => ({
  fixture: postgresFixture(release),
  expectCatalog: (tables) => expectPostgresCatalog(tables, release),
  sleep: 'SELECT pg_sleep(600)',
  sleepers: `SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND query = 'SELECT pg_sleep(600)'`,
  exact: `SELECT 9007199254740993::bigint, 0.10::numeric(38,10), '2031-03-09 02:30:00.000417'::timestamp, '{"n": 9007199254740993}'::json, '\\x00ff'::bytea, '', NULL`,
  bytes: '\\x00ff',
});
const mysql = (modern) => ({
  fixture: mysqlFixture(modern),
  expectCatalog: (tables) => expectMysqlCatalog(tables, modern),
  sleep: 'SELECT 1 FROM (SELECT 1 UNION SELECT 2) two WHERE SLEEP(600)',
  sleepers: `SELECT count(*) FROM information_schema.processlist WHERE info LIKE 'SELECT 1 FROM%'`,
  exact: `SELECT 9007199254740993, CAST(0.10 AS decimal(38,10)), CAST('2031-03-09 02:30:00.000417' AS datetime(6)), JSON_OBJECT('n', 9007199254740993), x'00ff', '', NULL`,
  bytes: '0x00ff',
});

async function open(url) {
  const session = await resolveUrl(url).connect();
  onTestFinished(() => session.close());
  return session;
}

/** A loopback port that passes traffic on to the server until it is cut. */
async function relay(port) {
  const sockets = [];
  const listener = createServer((client) => {
    const server = connectSocket(port, '127.0.0.1');
    for (const socket of [client, server]) sockets.push(socket.on('error', () => {}));
    client.pipe(server).pipe(client);
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const cut = () => [listener.close(), ...sockets.map((socket) => socket.destroy())];
  onTestFinished(cut);
  return { port: listener.address().port, cut };
}

describe.each([
  ['postgres', postgres(17)],
  ['postgres11', postgres(11)],
  ['postgres9', postgres(9)],
  ['mysql', mysql(true)],
  ['mysql57', mysql(false)],
  ['mariadb', mysql(true)],
])('%s', (name, engine) => {
  const server = useServer(name);
  let databases = 0;

  async function emptyDatabase() {
    const database = `sessions_${process.pid}_${databases++}`;
    await (await open(server.url)).execute(`CREATE DATABASE ${database}`);
    return open(server.url.replace(/[^/]*$/, database));
  }

  test('reads the catalog in canonical form, fully enough to make the same tables again', async () => {
    const session = await emptyDatabase();
    for (const statement of engine.fixture) await session.execute(statement);
    const tables = await session.inspect([{}]);
    engine.expectCatalog(tables);
    expect((await session.listTables()).map((table) => table.name).sort()).toEqual(
      tables.map((table) => table.name).sort(),
    );
    expect((await session.inspect([{ names: ['depot', `it's \\ not there`] }])).map((table) => table.name)).toEqual([
      'depot',
    ]);
    expect(await session.inspect([{ names: [] }])).toEqual([]);
    await expectRecreatable(tables, await emptyDatabase());
  });

  test('gives values as exact text', async () => {
    const { rows } = await (await open(server.url)).query(engine.exact);
    expect(rows).toEqual([
      [
        '9007199254740993',
        '0.1000000000',
        '2031-03-09 02:30:00.000417',
        '{"n": 9007199254740993}',
        engine.bytes,
        '',
        null,
      ],
    ]);
  });

  test('limits the rows read, never the rows written', async () => {
    const session = await emptyDatabase();
    await session.execute('CREATE TABLE t (n int)');
    expect(await session.query('INSERT INTO t VALUES (1), (2), (3)', { maxRows: 1 })).toMatchObject({
      affectedRows: 3,
    });
    await session.query('CREATE TABLE u AS SELECT * FROM t', { maxRows: 1 });
    const select = (maxRows) => session.query('SELECT n, n FROM u ORDER BY 1', { maxRows });
    expect(await select(1)).toMatchObject({ columns: ['n', 'n'], rows: [['1', '1']], truncated: true });
    expect(await select(3)).toMatchObject({ rows: { length: 3 }, truncated: false });
    await expect(session.query('SELECT nope FROM t', { maxRows: 1 })).rejects.toMatchObject({
      code: 'statement-failed',
      detail: expect.stringContaining('nope'),
    });
    expect((await select()).rows).toHaveLength(3);
  });

  test('cancels on the server, and goes on', async () => {
    const [session, watcher] = [await open(server.url), await open(server.url)];
    const sleepers = async () => (await watcher.query(engine.sleepers)).rows[0][0];
    const controller = new AbortController();
    const sleeping = session.query(engine.sleep, { signal: controller.signal, maxRows: 5 }).catch((error) => error);
    await expect.poll(sleepers, { timeout: 30_000 }).toBe('1');
    controller.abort();
    expect(await sleeping).toMatchObject({ code: 'cancelled' });
    await expect.poll(sleepers).toBe('0');
    expect((await session.query('SELECT 1')).rows).toEqual([['1']]);
  });

  test('explains a connection that drops, and a port that is closed', async () => {
    const { port, cut } = await relay(server.port);
    const url = server.url.replace(`:${server.port}`, `:${port}`);
    const [busy, idle] = [await open(url), await open(url)];
    const running = busy.query(engine.sleep.replace('600', '20').replace('SELECT', 'SELECT '), { maxRows: 5 });
    setTimeout(cut, 50);
    await expect(running).rejects.toMatchObject({ code: 'connection-lost' });
    await expect(idle.query('SELECT 1')).rejects.toMatchObject({ code: 'connection-lost' });
    await expect(open(url)).rejects.toMatchObject({ code: 'unreachable' });
  });

  test('names a database that is not there', async () => {
    await expect(open(`${server.url}_nope`)).rejects.toMatchObject({ code: 'no-database' });
  });
});
