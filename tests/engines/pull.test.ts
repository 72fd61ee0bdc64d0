import { describe, expect, test } from 'vitest';
import { resolveUrl, withSession } from '#main/engines/target.ts';
import { mysqlFixture, postgresFixture } from '#tests/support/catalog-fixtures.ts';
import { scratchProject } from '#tests/support/scratch.ts';
import { useServer } from './servers.ts';

const run = (url, statements) =>
  withSession(resolveUrl(url), {}, async (session) => {
    for (const sql of statements) await session.execute(sql);
  });

/** The tables, apart from the name of their database. */
const catalogOf = (url) =>
  withSession(resolveUrl(url), {}, async (session) =>
    JSON.parse(JSON.stringify(await session.inspect([{}]), (key, value) => (key === 'schema' ? undefined : value))),
  );

describe.each([
  ['postgres', postgresFixture(17), 'SCHEMA'],
  ['mysql', mysqlFixture(true), 'DATABASE'],
  ['mysql57', mysqlFixture(false), 'DATABASE'],
  ['mariadb', mysqlFixture(true), 'DATABASE'],
])('%s', (name, fixture, container) => {
  const server = useServer(name);
  let databases = 0;

  async function databaseWith(statements) {
    const database = `pull_${process.pid}_${databases++}`;
    await run(server.url, [`CREATE DATABASE ${database}`]);
    const url = server.url.replace(/[^/]*$/, database);
    await run(url, statements);
    return url;
  }

  const outcomes = async (api, request) => (await api.connections.pull(request)).tables.map(({ outcome }) => outcome);

  test('a pulled model plans nothing, and publishes the same tables elsewhere', async () => {
    const { api } = scratchProject();
    const [source, copy] = [await databaseWith(fixture), await databaseWith([])];
    await api.connections.pull({ target: source });
    expect(await api.publish.plan({ target: source })).toMatchObject({ statements: [], drift: [] });
    expect((await api.publish.run({ target: copy })).record?.error).toBeUndefined();
    expect(await catalogOf(copy)).toEqual(await catalogOf(source));
    for (const target of [source, copy])
      expect(new Set(await outcomes(api, { target }))).toEqual(new Set(['unchanged']));
  });

  test('a pull after publishing the sample changes nothing', async () => {
    const { api } = scratchProject({ sample: true });
    const target = await databaseWith([]);
    expect((await api.publish.run({ target })).status).toBe('succeeded');
    const { tables } = await api.connections.pull({ target });
    expect(tables.filter(({ outcome }) => outcome !== 'unchanged')).toEqual([]);
  });

  test('a schema map is applied in reverse, and never claims the table it maps away from', async () => {
    const { api, project } = scratchProject();
    const [prod, dev] = [`dwd_${process.pid}`, `dwd_${process.pid}_dev`];
    const url = await databaseWith([prod, dev].map((schema) => `CREATE ${container} ${schema}`));
    await run(url, [`CREATE TABLE ${dev}.leg (id int)`, `CREATE TABLE ${prod}.hub (id int)`]);
    const target = `${url}?schemaMap=${prod}=${dev}`;
    expect(await outcomes(api, { target })).toEqual(['added']);
    expect(project.documents.all('table')).toMatchObject([{ schema: prod, name: 'leg' }]);
    await api.connections.pull({ target, scopes: [{ schema: prod }] });
    expect((await api.publish.plan({ target })).changes.map(({ change }) => change.kind)).toEqual(['create']);
  });
});
