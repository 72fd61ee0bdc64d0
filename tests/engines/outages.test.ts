import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { resolveUrl, withSession } from '#main/engines/target.ts';
import { describeOutages } from '#tests/outages/suite.ts';
import { startDws } from '#tests/stand-ins/dws/server.ts';
import { startHologres } from '#tests/stand-ins/hologres/server.ts';
import { startMaxCompute } from '#tests/stand-ins/maxcompute/server.ts';
import { useStandIn } from '#tests/stand-ins/use.ts';
import { newDatabase } from '#tests/support/mappings.ts';
import { useServer } from './servers.ts';

const postgres = useServer('postgres');
const mysql = useServer('mysql');
const postgres11 = useServer('postgres11');
const postgres9 = useServer('postgres9');
const maxCompute = useStandIn(() => startMaxCompute());
const hologres = useStandIn(() => startHologres(postgres11.url, { maxCompute }));
const dws = useStandIn(() => startDws(postgres9.url));

function changeSecret(holder, field) {
  const secret = holder[field];
  holder[field] = 'changed';
  return () => (holder[field] = secret);
}

describeOutages('PostgreSQL', {
  url: () => postgres.url,
  copiesInto: () => mysql.url,
  mapping: async () => ({
    source: 'shop',
    options: { from: await newDatabase(postgres.url, 'CREATE SCHEMA shop; CREATE TABLE shop.mapped (id int)') },
  }),
});
describeOutages('MySQL', { url: () => mysql.url, copiesInto: () => postgres.url });
describeOutages('the MaxCompute stand-in', {
  url: () => maxCompute.url,
  refuseLogins: () => changeSecret(maxCompute.options.accessKey, 'secret'),
});
describeOutages('the Hologres stand-in', {
  url: () => hologres.url,
  refuseLogins: () => changeSecret(hologres.options, 'password'),
  copiesInto: () => mysql.url,
  mapping() {
    maxCompute.run('CREATE TABLE mapped (id BIGINT)');
    return { source: 'retail', tables: ['mapped'], options: { from: maxCompute.url } };
  },
});
describeOutages('the DWS stand-in', { url: () => dws.url, refuseLogins: () => changeSecret(dws.options, 'password') }, [
  'test',
  'browse',
  'pull',
  'publish',
]);

describe.each([
  ['PostgreSQL', postgres, 'SELECT pg_advisory_lock(7)'],
  ['MySQL', mysql, `SELECT GET_LOCK('seven', 3600)`],
])('%s', (_, server, takeLock) => {
  test('may take as long as it likes over a statement, while it answers others', async () => {
    const holder = await resolveUrl(server.url).connect();
    await holder.query(takeLock);
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    await withSession(resolveUrl(server.url), {}, async (session) => {
      const waiting = session.query(takeLock);
      for (let second = 0; second < 100; second++) {
        vi.advanceTimersByTime(1000);
        // Gives a probe as long as a login takes on this machine now.
        await withSession(resolveUrl(server.url), {}, (other) => other.query('SELECT 1'));
      }
      await holder.close();
      expect((await waiting).rows).toHaveLength(1);
    });
  });
});
