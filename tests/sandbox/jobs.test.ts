import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { resolveTarget, withSession } from '#main/engines/target.ts';
import { projectLineage } from '#main/lineage/project-lineage.ts';
import { Project } from '#main/project/project.ts';
import { sampleContents } from '#main/sample/sample.ts';
import { Service } from '#main/service/service.ts';
import { branch, call, entries, jobOf, node, save, statuses, steps, withIds } from '../support/jobs.ts';

// One Sandbox serves every test, since it is slow to start.
const folder = mkdtempSync(join(tmpdir(), 'formwork-test-'));
const temporary = join(folder, 'tmp');
const project = Project.create(join(folder, 'test.formwork'), 'basic', sampleContents);
const service = new Service({ project });
const { api } = service;
const inSandbox = (work) => withSession(resolveTarget(project, 'sandbox'), {}, work);
const execute = (sql) => inSandbox((session) => session.execute(sql));
const value = async (sql) => (await inSandbox((session) => session.query(sql))).rows[0].join();
const run = (...jobs) => api.jobs.run({ jobId: save(project, ...jobs) });
const from = (query, more = {}) => node('table-input', { query, ...more });
const into = (table, more = {}) => node('table-output', { name: table, table, ...more });
const sql = (name, text) => node('sql', { name, sql: text });
const numbers = (count) => from(`SELECT n AS id, 'row ' || n AS note FROM generate_series(1, ${count}) n`);

beforeAll(() => {
  mkdirSync(temporary);
  vi.stubEnv('TMPDIR', temporary);
});
beforeEach(
  () =>
    execute(`DROP TABLE IF EXISTS a, b, late;
      CREATE TABLE a (id int PRIMARY KEY, note text); CREATE TABLE b (id int, note text)`),
  120_000,
);
afterEach(() => expect(readdirSync(temporary).filter((name) => name.startsWith('formwork-job'))).toEqual([]));
afterAll(async () => {
  await service.close();
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true, force: true });
});

test('load_orders publishes the sample and fills it, the same each time', { timeout: 120_000 }, async () => {
  for (let turn = 0; turn < 2; turn++) {
    const record = await api.runs.start({ name: 'load_orders', parameters: { orders: '200' } });
    expect(record.error).toBeUndefined();
    expect(await value('SELECT count(*), count(DISTINCT store_id) FROM dwd_orders')).toBe('200,8');
  }
  expect(await value('SELECT sum(sales_amount) FROM ads_region_sales')).toBe(
    await value(
      "SELECT sum(line_amount) FROM dwd_order_lines JOIN dwd_orders USING (order_id) WHERE status <> 'cancelled'",
    ),
  );
});

test('the engine copies through renames, and parameters are values', async () => {
  const select = node('select-values', { fields: withIds({ name: 'n', rename: 'id' }) });
  const source = from("SELECT n, '${who}' AS note FROM generate_series(1, 9) n ORDER BY n DESC", { limit: 2 });
  const job = steps('t', source, select, into('a'));
  const parameters = { who: "O'Neil'); DROP TABLE b; --" };
  expect(await api.jobs.plan({ job, parameters })).toMatchObject([{ path: 'engine', findings: [] }]);
  expect(await api.jobs.preview({ job, parameters, stepId: select.id, limit: 1 })).toMatchObject({
    rows: [['9', parameters.who]],
    truncated: true,
  });
  const jobId = save(project, job);
  expect((await api.jobs.run({ jobId })).error.code).toBe('missing-parameter');
  expect((await api.jobs.run({ jobId, parameters: { ...parameters, whom: '' } })).error.code).toBe('unknown-parameter');
  const record = await api.jobs.run({ jobId, parameters });
  expect(record.counts).toEqual({ read: 2, written: 2, rejected: 0 });
  expect(record.detail.nodes.find(({ name }) => name === 'a').path).toBe('engine');
  expect(await value('SELECT sum(id), min(note) FROM a')).toBe(`17,${parameters.who}`);
});

test('rows are copied to each hop, or dealt out, and meet again', async () => {
  const copied = branch(steps('t', numbers(5), into('a')), 'Table input', into('b'));
  expect((await run(copied)).counts).toEqual({ read: 5, written: 10, rejected: 0 });
  const both = into('b', { mode: 'replace' });
  const dealt = steps('t', { ...numbers(5), distribute: true }, into('a', { mode: 'replace' }), both);
  await run(branch(dealt, 'Table input', both));
  expect(await value('SELECT (SELECT sum(id) FROM a), count(*), sum(id) FROM b')).toBe('9,5,15');
});

test.each(['rows', 'files'])('the %s pair: an error hop, then a rerun from the failed entry', async (pair) => {
  const read = steps('read', numbers(50), node(`${pair}-to-result`));
  const write = branch(steps('write', node(`${pair}-from-result`), into('b')), 'b', into('late'));
  const job = entries('j', sql('once', "INSERT INTO a VALUES (1, 'once')"), call(read), call(write), node('success'));
  const failed = await run(branch(job, 'write', node('dummy'), 'error'), read, write);
  expect(statuses(failed)).toEqual({
    ...{ Start: 'succeeded', once: 'succeeded', read: 'succeeded' },
    ...{ write: 'failed', Dummy: 'succeeded' },
  });
  expect(failed).toMatchObject({ status: 'failed', error: { text: { en: expect.stringMatching(/^write: late: /) } } });
  await execute('CREATE TABLE late (id int, note text)');
  const again = await api.jobs.run({ jobId: job.id, resume: failed.id });
  expect(statuses(again)).toMatchObject({ once: 'skipped', write: 'succeeded', Success: 'succeeded' });
  expect(await value('SELECT (SELECT count(*) FROM b), count(*) FROM late')).toBe('50,50');
  await expect(api.jobs.run({ jobId: job.id, resume: failed.id })).rejects.toThrow('has run again');
});

test('a rerun does not read again what an entry may have changed', async () => {
  const read = steps('read', from('SELECT * FROM a'), node('rows-to-result'));
  const write = steps('write', node('rows-from-result'), into('late', { mode: 'replace' }));
  const job = entries('j', call(read), sql('clear', 'DELETE FROM a'), call(write));
  const failed = await run(job, read, write);
  expect((await api.jobs.run({ jobId: job.id, resume: failed.id })).error.code).toBe('result-gone');
});

test('the rows pair spills, and a cancel leaves the target as it was', async () => {
  await execute("INSERT INTO b VALUES (0, 'old')");
  const wide = from("SELECT n AS id, repeat('x', 100000) AS note FROM generate_series(1, 200) n");
  const read = steps('read', wide, node('rows-to-result'));
  const write = steps('write', node('rows-from-result'), into('b', { mode: 'replace' }));
  const stop = new AbortController();
  let filesMeanwhile;
  function onProgress({ nodes = [] }) {
    if (!nodes.some(({ name, path }) => name === 'b' && path)) return;
    filesMeanwhile ??= readdirSync(temporary).length;
    stop.abort();
  }
  const jobId = save(project, jobOf('j', read, write), read, write);
  const record = await api.jobs.run({ jobId }, { signal: stop.signal, onProgress });
  expect(filesMeanwhile).toBe(1);
  expect(statuses(record)).toEqual({ Start: 'succeeded', read: 'succeeded', write: 'cancelled' });
  expect(await value('SELECT count(*), min(note) FROM b')).toBe('1,old');
  const again = await api.jobs.run({ jobId, resume: record.id });
  expect(again.counts).toEqual({ read: 200, written: 200, rejected: 0 });
  expect(await value('SELECT sum(length(note)) FROM b')).toBe('20000000');
}, 120_000);

test('file names pass between entries, and an entry runs for each row', async () => {
  for (const id of [1, 2]) writeFileSync(join(folder, `part${id}.csv`), `note,id\npart,${id}\n`);
  const names = from("SELECT 'part' || n || '.csv' AS file, n FROM generate_series(1, 2) n");
  const list = steps(
    'list',
    names,
    node('files-to-result', { mode: 'names', pathField: 'file' }),
    node('rows-to-result'),
  );
  const load = steps(
    'load',
    node('files-from-result', { mode: 'names' }),
    node('csv-input', { pathField: 'path' }),
    into('a'),
  );
  const each = steps('each', from('SELECT id, ${file} AS note FROM a WHERE id = ${n}'), into('b'));
  const record = await run(entries('j', call(list), call(load), call(each, { perRow: true })), list, load, each);
  expect(record.error).toBeUndefined();
  expect(await value("SELECT string_agg(id || note, ' ' ORDER BY id) FROM b")).toBe('1part1.csv 2part2.csv');
});

test('Success clears a failure, Abort stops every branch, and a blocked job does nothing', async () => {
  const bad = entries('j', sql('bad', 'SELECT 1;\nSELECT 1/0'));
  expect((await run(bad)).error.text.en).toMatch(/^bad: Line 2: .* 1 statement before it had run/);
  expect((await run(branch(bad, 'bad', node('success'), 'error'))).status).toBe('succeeded');
  const insert = sql('insert', "INSERT INTO a VALUES (1, '')");
  const aborted = await run(branch(branch(bad, 'bad', node('abort', { message: 'No.' }), 'error'), 'Start', insert));
  expect(aborted).toMatchObject({ error: { text: { en: 'Abort: No.' } }, detail: { failed: { index: 1 } } });
  expect((await run(entries('j', insert, node('unsupported', { kettleType: 'MAIL' })))).error.code).toBe('job-blocked');
  expect(await value('SELECT count(*) FROM a')).toBe('0');
});

test('lineage follows columns through a result', () => {
  const [orders, stores] = ['dwd_orders', 'dim_store'].map((name) =>
    project.documents.all('table').find((table) => table.name === name),
  );
  const idOf = (table, name) => table.columns.find((column) => column.name === name).id;
  const read = steps('read', from('SELECT status AS s FROM dwd_orders WHERE amount > 0'), node('files-to-result'));
  const select = node('select-values', { fields: withIds({ name: 's', rename: 'region' }) });
  const write = steps('write', node('files-from-result'), select, node('table-output', { tableId: stores.id }));
  save(project, jobOf('j', read, write), read, write);
  expect(projectLineage(project).flows.find(({ from, to }) => from === orders.id && to === stores.id)).toEqual({
    kind: 'job',
    from: orders.id,
    to: stores.id,
    columns: [{ from: idOf(orders, 'status'), to: idOf(stores, 'region') }, { from: idOf(orders, 'amount') }],
  });
});
