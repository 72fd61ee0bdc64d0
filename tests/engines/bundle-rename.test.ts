import { expect, test } from 'vitest';
import { newDatabase, rowsOf } from '../support/mappings.ts';
import { team, teammate } from '../support/teammates.ts';
import { useServer } from './servers.ts';

const server = useServer('postgres');
const ddl = 'CREATE TABLE parcel (id int PRIMARY KEY, wt int);';
const publish = ({ api }, target) => api.publish.run({ target });

const ways = {
  'with a baseline': async () => {
    const [ann, bo] = await team(ddl);
    return { ann, bo, first: bo };
  },
  'with no baseline': async () => {
    const [ann, bo] = await team(ddl);
    return { ann, bo, first: ann };
  },
  'in a project that never knew the old names': async () => {
    const [ann] = await team(ddl);
    return { ann, bo: teammate(), first: ann };
  },
  'for a table that was matched by name': async () => {
    const [ann, bo] = [teammate(), teammate()];
    for (const who of [ann, bo]) await who.sql(ddl);
    await ann.take(await bo.bundle(), { options: { sameName: 'match' } });
    return { ann, bo, first: bo };
  },
};

test.each(Object.keys(ways))('a rename that arrives in a bundle keeps the rows, %s', async (way) => {
  const { ann, bo, first } = await ways[way]();
  const target = await newDatabase(server.url);
  await publish(first, target);
  await rowsOf(target, 'INSERT INTO parcel VALUES (1, 750)');
  ann.set('parcel', 'wt', { name: 'weight_g' });
  ann.alter('parcel', () => ({ name: 'shipment' }));
  await bo.take(await ann.bundle());

  const { status, plan } = await publish(bo, target);
  expect([status, ...plan.changes.map(({ change }) => change.kind).sort()]).toEqual([
    'succeeded',
    'renameColumn',
    'renameTable',
  ]);
  expect(await rowsOf(target, 'SELECT id, weight_g FROM shipment')).toEqual([['1', '750']]);
  expect((await publish(bo, target)).plan.changes).toEqual([]);
});
