import { expect } from 'vitest';
import { columnNames, expectRows, parcels, publishedParcel, publishedScans } from './fixtures.ts';
import { column, errorCodes, kinds } from './rig.ts';

export function modeCases(test, can) {
  test('creates a missing table in any mode, with nothing to confirm', [], async (rig) => {
    rig.table('parcel', [column('id', 'int')]);
    for (const mode of ['rebuild', 'recreate']) {
      const plan = await rig.plan({ mode });
      expect([kinds(plan), plan.confirmations]).toEqual([['create'], []]);
    }
  });

  test('deletes and recreates only when confirmed', [], async (rig) => {
    const parcel = await publishedParcel(rig, can);
    const { status, plan } = await rig.attempt({ mode: 'recreate' });
    expect(status).toBe('refused');
    if (can.counts) expect(plan.confirmations[0].rows).toEqual({ count: 3 });
    await expectRows(rig, can, parcel, '*', ...parcels);
    await rig.publish({ mode: 'recreate', lose: true });
    expect(await rig.rows(parcel)).toEqual([]);
  });

  test('rebuilds with the rows, and keeps each old table as a backup', ['rebuild'], async (rig) => {
    const parcel = await publishedParcel(rig, can);
    parcel.set('wt', { name: 'weight_g', type: 'bigint' }).add(column('zone', 'string'), 1);
    await rig.publish({ mode: 'rebuild' });
    expect(await columnNames(rig, parcel)).toEqual(['id', 'zone', 'weight_g', 'dock']);
    await expectRows(rig, can, parcel, 'id, weight_g, dock', ...parcels);
    parcel.rename('package');
    await rig.publish({ mode: 'rebuild' });
    await expectRows(rig, can, parcel, 'id, weight_g, dock', ...parcels);
    await expectRows(rig, can, rig.outside('parcel_backup'), 'id, wt, dock', ...parcels);
    await expectRows(rig, can, rig.outside('package_backup'), 'id, weight_g, dock', ...parcels);
  });

  test('points views at the rebuilt table, not at its backup', ['rebuild', 'views', 'rows'], async (rig) => {
    const parcel = await publishedParcel(rig, can);
    await rig.execute(`CREATE VIEW ${rig.outside('ids')} AS SELECT id FROM ${parcel}`);
    await rig.publish({ mode: 'rebuild' });
    await rig.insert(parcel, [4, 1, 'x']);
    await expectRows(rig, can, rig.outside('ids'), '*', [1], [2], [3], [4]);
  });

  test(
    'restores keys, indexes and the counter after a rebuild',
    ['rebuild', 'foreignKeys', 'autoIncrement'],
    async (rig) => {
      const { parcel, scan } = await publishedScans(rig, can);
      parcel.set('id', { autoIncrement: true }).index(['dock'], { unique: true });
      await rig.publish();
      await rig.execute(
        `INSERT INTO ${parcel} (wt) VALUES (1)`,
        `DELETE FROM ${parcel} WHERE id = 4`,
        `CREATE INDEX ${rig.name('tuned')} ON ${parcel} (wt)`,
        `CREATE TABLE ${rig.outside('audit')} (parcel_id int, FOREIGN KEY (parcel_id) REFERENCES ${parcel} (id))`,
      );
      await rig.publish({ only: [parcel], mode: 'rebuild' });
      await rig.publish({ only: [scan], mode: 'rebuild' });
      expect((await rig.live(parcel)).indexes.map(({ name }) => name).sort()).toEqual([
        rig.name('parcel_dock_key'),
        rig.name('tuned'),
      ]);
      expect((await rig.live('audit')).foreignKeys[0].table.name).toBe(parcel.model.name);
      await rig.execute(`INSERT INTO ${parcel} (wt) VALUES (2)`, `DELETE FROM ${parcel} WHERE id = 1`);
      await expectRows(rig, can, parcel, 'id', [2], [3], [5]);
      await expectRows(rig, can, scan, '*', [11, 2]);
      await expectRows(rig, can, rig.outside('scan_backup'), '*', [10, 1], [11, 2]);
    },
  );

  test('does not recreate a table that other rows refer to', ['foreignKeys'], async (rig) => {
    const { parcel } = await publishedScans(rig, can);
    expect(errorCodes(await rig.plan({ only: [parcel], mode: 'recreate' }))).toEqual(['dependent-rows']);
  });

  test('plans offline what it would plan online', [], async (rig) => {
    const parcel = await publishedParcel(rig, can);
    parcel.set('wt', { name: 'weight_g' }).add(column('zone', 'int')).drop('dock');
    const [online, offline] = [await rig.plan(), await rig.plan({ offline: true })];
    expect(offline.statements).toEqual(online.statements);
    expect(offline.confirmations.map(({ key, rows }) => [key, rows])).toEqual(
      online.confirmations.map(({ key }) => [key, undefined]),
    );
  });
}
