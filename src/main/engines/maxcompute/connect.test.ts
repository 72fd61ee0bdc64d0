import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { failure } from '#tests/stand-ins/maxcompute/replies.ts';
import { startMaxCompute } from '#tests/stand-ins/maxcompute/server.ts';
import { connect } from './connect.ts';

const patience = { firstBackoffMs: 1 };

async function standInWith(options = {}) {
  const standIn = await startMaxCompute(options);
  onTestFinished(standIn.stop);
  return standIn;
}

async function open(options = {}, extraPatience = {}) {
  const standIn = await standInWith(options);
  const session = await connect(standIn.endpoint, { patience: { ...patience, ...extraPatience } });
  onTestFinished(() => session.close());
  standIn.requests.length = 0;
  return { standIn, session };
}

const withTarget = ({ endpoint }, changes) => ({ ...endpoint, target: { ...endpoint.target, ...changes } });
const posts = ({ requests }) => requests.filter(({ method }) => method === 'POST').length;

/** Gives these answers to the next requests, and then behaves. */
function answerNext(standIn, ...replies) {
  standIn.intercept = (_, proceed) => replies.shift() ?? proceed();
}

describe('logging in to the stand-in', () => {
  test('signs with V4 where the region is known, and classically where it is not', async () => {
    const standIn = await standInWith();
    await (await connect(standIn.endpoint)).close();
    await (await connect(withTarget(standIn, { options: {} }))).close();
    expect(standIn.requests.map(({ scheme }) => scheme)).toEqual(['v4', 'classic']);
  });

  test('falls back to the classic signature once, and stays with it', async () => {
    const standIn = await standInWith({ classicOnly: true });
    const session = await connect(standIn.endpoint);
    await session.listTables();
    await session.close();
    expect(standIn.requests.map(({ scheme }) => scheme)).toEqual(['v4', 'classic', 'classic']);
  });

  test('sends a security token, and explains an expired one', async () => {
    const { standIn, session } = await open({ securityToken: 'temporary' });
    expect(await session.listTables()).toEqual([]);
    standIn.options.securityToken = 'renewed';
    await expect(session.listTables()).rejects.toThrow(/expired/);
  });

  test('takes a secret that was pasted with a line end', async () => {
    const { endpoint } = await standInWith();
    const session = await connect({ ...endpoint, password: `${endpoint.password}\n` });
    expect(session.server).toMatchObject({ product: 'MaxCompute', defaultSchema: 'retail' });
    await session.close();
  });

  test('uses HTTPS unless told otherwise', async () => {
    const standIn = await standInWith();
    const endpoint = withTarget(standIn, { tls: undefined });
    await expect(connect(endpoint)).rejects.toMatchObject({ code: 'tls-unsupported' });
    expect(standIn.requests).toEqual([]);
  });

  test.each([
    ['a wrong secret', {}, (endpoint) => (endpoint.password = 'wrong-secret'), /refused the AccessKey/],
    ['a wrong clock', { clockOffsetMs: 3_600_000 }, () => {}, /clock/],
    ['a wrong project', {}, ({ target }) => (target.database = 'other'), /has no project other/],
    ['a schema in a project without schemas', {}, ({ target }) => (target.schema = 'dwd'), /has no schemas/],
  ])('explains %s', async (_, options, spoil, message) => {
    const { endpoint } = await standInWith(options);
    spoil(endpoint);
    const error = await connect(endpoint).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(JSON.stringify(error)).not.toContain(endpoint.password);
  });

  const denied = { status: 403, code: 'NoPermission', message: 'You have NO privilege <odps:List>' };
  test.each([
    ['XML', failure(denied), 'NoPermission: You have NO privilege <odps:List> (request 5F3A9C)'],
    ['JSON', failure(denied, 'json'), 'NoPermission: You have NO privilege <odps:List> (request 5F3A9C)'],
    [
      'HTML',
      { status: 403, headers: { 'x-odps-request-id': '7' }, body: '<html><h1>No <b>entry</h1>' },
      'HTTP 403: No entry (request 7)',
    ],
    ['nothing', { status: 500 }, 'HTTP 500'],
  ])('reads an error given as %s', async (_, reply, detail) => {
    const { standIn, session } = await open();
    answerNext(standIn, reply);
    await expect(session.listTables()).rejects.toMatchObject({ detail });
  });

  test('does not take a login page for an empty project', async () => {
    const { standIn, session } = await open();
    answerNext(standIn, { status: 200, body: '<html><body>Sign in to the proxy</body></html>' });
    await expect(session.listTables()).rejects.toMatchObject({ code: 'not-maxcompute' });
  });
});

describe('the catalog', () => {
  test('lists every page', async () => {
    const { standIn, session } = await open({ pageSize: 7 });
    for (let number = 0; number < 50; number++) standIn.run(`CREATE TABLE t${number} (id bigint)`);
    expect(new Set((await session.listTables()).map(({ name }) => name)).size).toBe(50);
    expect(await session.inspect([{}, { names: ['T7', 'missing'] }])).toHaveLength(50);
  });

  test('describes tables and views', async () => {
    const { standIn, session } = await open();
    standIn.run(`CREATE TABLE parcel (id bigint NOT NULL COMMENT '包裹 <a> & \\'b\\'\\r\\n', lane string DEFAULT 'road',
        legs array<struct<via:string,kg:decimal(9,2)>>, PRIMARY KEY (id)) COMMENT '007' PARTITIONED BY (ds string)
      TBLPROPERTIES ('transactional' = 'true') LIFECYCLE 30`);
    standIn.run(
      'CREATE TABLE scan (id int, at datetime) RANGE CLUSTERED BY (id) SORTED BY (id, at DESC) INTO 8 BUCKETS',
    );
    standIn.run(`CREATE EXTERNAL TABLE raw (line string) STORED AS TEXTFILE LOCATION 'oss://bucket/raw/'`);
    standIn.run('CREATE VIEW ids AS SELECT id FROM scan');
    const [parcel, scan, raw, ids] = await session.inspect([{ names: ['parcel', 'scan', 'raw', 'ids'] }]);
    expect(parcel).toMatchObject({
      schema: 'retail',
      comment: '007',
      lifecycleDays: 30,
      primaryKey: { columns: ['id'] },
    });
    expect(parcel.options).toEqual({ 'property.transactional': 'true' });
    expect(parcel.columns).toEqual([
      { name: 'id', type: 'bigint', notNull: true, comment: "包裹 <a> & 'b'\r\n" },
      { name: 'lane', type: 'string', default: { kind: 'literal', value: 'road' } },
      { name: 'legs', type: 'array<struct<via:string,kg:decimal(9,2)>>' },
      { name: 'ds', type: 'string', partition: true },
    ]);
    expect(scan.options).toEqual({ clusteredBy: 'id', rangeClustered: 'true', sortedBy: 'id,at DESC', buckets: '8' });
    expect(raw.options).toEqual({ external: 'true', location: 'oss://bucket/raw/' });
    expect(ids).toMatchObject({ type: 'view', query: 'SELECT id FROM scan' });
  });

  test('keeps the schemas of a three-layer project apart', async () => {
    const standIn = await standInWith({ threeLayer: true, pageSize: 1 });
    standIn.run('CREATE SCHEMA dwd');
    standIn.run('CREATE TABLE elsewhere (id bigint)');
    const session = await connect(withTarget(standIn, { schema: 'dwd' }));
    await session.execute('CREATE TABLE parcel (id bigint)');
    expect(await session.listSchemas()).toEqual(['default', 'dwd']);
    expect(await session.listTables()).toEqual([{ schema: 'dwd', name: 'parcel', type: 'table' }]);
    expect(await session.inspect([{ schema: 'default' }, { schema: 'none' }])).toMatchObject([{ name: 'elsewhere' }]);
    await session.close();
  });
});

describe('statements', () => {
  test.each([{}, { runningPolls: 2 }, { answersAtOnce: true }, { base64Results: true }])(
    'return exact values and report failures with %j',
    async (options) => {
      const { session } = await open(options);
      const sql = `SELECT 9007199254740993 AS n, ' ]]> &amp; "汉",\\n😀 ' AS s, '' AS e, NULL AS z -- the end`;
      expect(await session.query(sql)).toEqual({
        columns: ['n', 's', 'e', 'z'],
        rows: [['9007199254740993', ' ]]> &amp; "汉",\n😀 ', '', null]],
        truncated: false,
      });
      await expect(session.execute('DROP TABLE missing')).rejects.toMatchObject({
        code: 'statement-failed',
        detail: expect.stringMatching(/^ODPS-0130131[^]+instance \w+/),
      });
    },
  );

  test('never pass off a result that the service cut as complete', async () => {
    const { standIn, session } = await open({ resultRows: 3 });
    standIn.run('CREATE TABLE n (id bigint)');
    standIn.run('INSERT INTO n VALUES (1), (2), (3), (4)');
    await expect(session.query('SELECT id FROM n')).rejects.toMatchObject({ code: 'result-too-large' });
    expect(await session.query('SELECT id FROM n', { maxRows: 100 })).toMatchObject({ truncated: true });
    expect(await session.query('SELECT id FROM n WHERE id < 3', { maxRows: 1 })).toMatchObject({
      rows: [['1']],
      truncated: true,
    });
    expect(await session.query('SELECT id FROM n WHERE id > 9')).toMatchObject({ rows: [], truncated: false });
  });

  test('past 2 MB are refused before they are sent', async () => {
    const { standIn, session } = await open();
    await expect(session.execute(`SELECT '${'汉'.repeat(700_000)}'`)).rejects.toThrow(/2 MB/);
    expect(standIn.requests).toEqual([]);
  });

  test.each(['while running', 'while being submitted'])('are stopped on the server when cancelled %s', async (when) => {
    const { standIn, session } = await open();
    const controller = new AbortController();
    standIn.jobs.hold = () => true;
    standIn.intercept = (request, proceed) => {
      if ((request.method === 'GET') === (when === 'while running')) controller.abort();
      return proceed();
    };
    await expect(session.execute('CREATE TABLE t (id bigint)', controller)).rejects.toMatchObject({
      code: 'cancelled',
    });
    expect([...standIn.jobs.all.values()]).toMatchObject([{ status: 'Cancelled' }]);
    expect(await session.listTables()).toEqual([]);
  });

  test('count as done when they finish before the cancel arrives', async () => {
    const { standIn, session } = await open();
    const controller = new AbortController();
    standIn.intercept = (_, proceed) => (controller.abort(), proceed());
    await session.execute('CREATE TABLE t (id bigint)', controller);
    expect(await session.listTables()).toHaveLength(1);
  });

  test('say which instance may still be running when polling fails', async () => {
    const { standIn, session } = await open({ runningPolls: 1 });
    standIn.intercept = (request, proceed) => (request.method === 'POST' ? proceed() : { status: 503 });
    await expect(session.execute('SELECT 1')).rejects.toThrow(/instance \w+ stopped answering/);
  });
});

describe('retries', () => {
  test('repeat a read after resets and gateway errors, four times at most', async () => {
    const { standIn, session } = await open();
    answerNext(standIn, 'reset', { status: 502 }, { status: 503 }, { status: 504 });
    expect(await session.listTables()).toEqual([]);
    standIn.intercept = vi.fn(() => ({ status: 503 }));
    await expect(session.listTables()).rejects.toMatchObject({ code: 'engine-unavailable' });
    expect(standIn.intercept).toHaveBeenCalledTimes(5);
  });

  test('repeat a read that gets no answer', async () => {
    const { standIn, session } = await open({}, { readMs: 1000 });
    answerNext(standIn, 'silence');
    expect(await session.listTables()).toEqual([]);
  });

  test.each(['reset', { status: 504 }])('never repeat a submission that may have arrived: %j', async (reply) => {
    const { standIn, session } = await open();
    standIn.run('CREATE TABLE n (id bigint)');
    standIn.intercept = (_, proceed) => (proceed(), reply);
    await expect(session.execute('INSERT INTO n VALUES (1)')).rejects.toThrow(/may have run/);
    expect(standIn.run('SELECT count(*) AS n FROM n')).toBe('"n"\n1\n');
  });

  test('resubmit when the service asks for it, and only then', async () => {
    const { standIn, session } = await open();
    answerNext(standIn, { status: 409, headers: { 'Retry-After': '0' } });
    await session.execute('SELECT 1');
    expect(posts(standIn)).toBe(2);
    for (const headers of [{}, { 'Retry-After': '181' }]) {
      answerNext(standIn, { status: 409, headers });
      await expect(session.execute('SELECT 1')).rejects.toMatchObject({ code: 'engine-busy' });
    }
    expect(posts(standIn)).toBe(4);
  });

  test('know that a refused connection ran nothing', async () => {
    const { standIn, session } = await open();
    await standIn.stop();
    await expect(session.execute('SELECT 1')).rejects.toMatchObject({ code: 'unreachable' });
  });
});
