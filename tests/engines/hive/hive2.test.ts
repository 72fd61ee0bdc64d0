import { describe, expect, test } from 'vitest';
import { column, errorCodes, kinds, useRigs } from '../../publish/rig.ts';
import { publishSuite } from '../../publish/suite.ts';
import { useServer } from '../servers.ts';
import { describeSession } from './session-cases.ts';
import { publishEngine } from './support.ts';

const server = useServer('hive2');

// This server runs no jobs, so it cannot copy: text files take the most changes without one.
const engine = publishEngine(server, {
  can: { rows: false, rebuild: false },
  tableDefaults: { options: { hive: { format: 'TEXTFILE' } } },
  skip: /narrow a column|each lossy step|middle column|reordered|drops a column|someone else’s change|does not swap back/,
});

describeSession(server, { product: 'Apache Hive', version: /^2\.3/, runsJobs: false });
publishSuite('Hive 2.3', engine);

describe('keys', () => {
  const makeRig = useRigs(engine);

  test('are created, dropped and added, and freeze the columns', async () => {
    const rig = makeRig();
    const keyed = { options: { hive: { constraints: 'keys' } } };
    const parcel = rig.table('parcel', [column('id', 'int')], keyed).key('id');
    const scan = rig.table('scan', [column('id', 'int'), column('parcel_id', 'int')], keyed).refer('parcel_id', parcel);
    await rig.publish();
    expect((await rig.live(scan)).foreignKeys).toMatchObject([
      { columns: ['parcel_id'], table: { name: parcel.model.name } },
    ]);
    scan.key('id').edit((table) => (table.foreignKeys = []));
    parcel.key();
    expect(kinds(await rig.publish()).sort()).toEqual(['addPrimaryKey', 'dropForeignKey', 'dropPrimaryKey']);
    expect([(await rig.live(parcel)).primaryKey, (await rig.live(scan)).primaryKey.columns]).toEqual([
      undefined,
      ['id'],
    ]);
    scan.add(column('zone', 'int'));
    expect(errorCodes(await rig.plan())).toEqual(['needs-rebuild']);
  });
});
