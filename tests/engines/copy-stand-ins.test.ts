import { describe, expect, test } from 'vitest';
import { failureOf, given, load, sql, uniqueName } from '../copy/support.ts';
import { transactionalCases } from '../copy/transactional-cases.ts';
import { startDws } from '../stand-ins/dws/server.ts';
import { startHologres } from '../stand-ins/hologres/server.ts';
import { useStandIn } from '../stand-ins/use.ts';
import { useServer } from './servers.ts';

const [postgres11, postgres9] = [useServer('postgres11'), useServer('postgres9')];

describe('the stand-ins', () => {
  const hologres = useStandIn(() => startHologres(postgres11.url));
  const dws = useStandIn(() => startDws(postgres9.url));

  describe('Hologres', () => transactionalCases(hologres, { hasForeignKeys: false }));
  describe('DWS', () => transactionalCases(dws, { hasForeignKeys: false }));

  test('each is a source for the other', async () => {
    const table = uniqueName('relay');
    const rows = [
      ['9007199254740993', '仓库\t🚚\n', '2031-01-04 08:15:30.000417'],
      ['2', null, null],
    ];
    const rules = { create: true, mode: 'replace' };
    await load(given({ id: 'bigint', note: 'varchar(5)', seen: 'timestamp' }, rows), hologres.url, table, rules);
    await load({ url: hologres.url, table }, dws.url, table, rules);
    await load({ url: dws.url, query: `SELECT * FROM ${table}` }, hologres.url, table, rules);
    expect(await sql(hologres.url, `SELECT * FROM ${table} ORDER BY id DESC`)).toEqual(rows);
  });

  test('what each would change is refused', async () => {
    const refusal = async (types, value, { url }) =>
      (await failureOf(load(given(types, [[value]]), url, uniqueName('t'), { create: true }))).message;
    expect(await refusal({ note: 'string' }, '', dws)).toMatch(/Row 1, column note.*stored as NULL/);
    expect(await refusal({ at: 'timestamptz' }, '2031-01-04 08:15:30.000417+00', hologres)).toMatch(
      /column at.*rounded/,
    );
  });
});
