import { readFileSync } from 'node:fs';
import { startServer } from '../engines/launcher/start.ts';
import { expect, test } from './app.ts';
import { Connections } from './pages/connections.ts';
import { MirrorEditor } from './pages/mirror.ts';
import { PublishDialog } from './pages/publish-dialog.ts';
import { TableEditor } from './pages/table-editor.ts';
import { ImportDialog } from './pages/transfer.ts';
import { Workbench } from './pages/workbench.ts';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const targets = [
  ['Sandbox', 'Sandbox'],
  ['PostgreSQL', 'pg'],
  ['MySQL / MariaDB', 'my'],
];
const rows = [
  ['9007199254740993', '1200'],
  ['9007199254740994', '35'],
];

const servers = {};
test.beforeAll(async () => {
  test.setTimeout(900_000);
  servers.pg = await startServer('postgres');
  servers.my = await startServer('mysql');
});
test.afterAll(() => Promise.all(Object.values(servers).map((server) => server.stop())));

async function onEveryTarget(page, work) {
  for (const [engine, instance] of targets) {
    const dialog = await PublishDialog.open(page);
    await dialog.chooseTarget(engine, instance);
    await dialog.chooseTables();
    await work(dialog);
  }
}

async function inEveryConsole(page, sql, expected) {
  for (const [, instance] of targets) {
    const console = await new Connections(page).openConsole(instance);
    expect(await console.run(sql)).toEqual(expected);
  }
}

test(
  'import, design, link, publish, change and publish again, with every row kept',
  { tag: '@servers' },
  async ({ app }) => {
    test.setTimeout(600_000);
    let page = await app.create();
    const [workbench, table, mirror] = [new Workbench(page), new TableEditor(page), new MirrorEditor(page)];

    await test.step('import a Hive warehouse and a Flink file', async () => {
      const dialog = new ImportDialog(page);
      await dialog.pick({ 'hive.sql': fixture('depot-hive.sql'), 'flink.sql': fixture('depot-flink.sql') });
      await dialog.apply();
      await expect(workbench.status).toContainText('3 tables');
    });

    await test.step('edit a table', async () => {
      await workbench.openTable('dwd_parcel');
      await table.addColumns(['depot_id', 'int', '网点编号']);
      await table.expectColumns(['parcel_id', 'dock', 'wt', 'scanned_at', 'depot_id', 'dt']);
    });

    await test.step('create a mirror and link its fields', async () => {
      await workbench.newTable('parcel_mirror', { kind: 'Mirror' });
      await mirror.importLines('parcel_id||BIGINT||Parcel\nweight||BIGINT||Grams');
      await mirror.associate('parcel_scans', 'dwd_parcel');
      await mirror.linkByName();
      await mirror.expectLink('parcel_id', 'offline');
      await mirror.linkByDrag('streaming', 'grams', 'weight');
      await mirror.linkByClicks('offline', 'wt', 'weight');
      await mirror.expectLink('weight', 'offline', 'Cast');
    });

    await test.step('publish everywhere and insert rows', async () => {
      for (const [name, server] of Object.entries(servers)) await new Connections(page).add(name, server.url);
      await onEveryTarget(page, (dialog) => dialog.publish());
      const values = rows.map(([id, grams]) => `(${id}, 'north-gate', ${grams}, '20310104')`).join(', ');
      const insert = `INSERT INTO dwd_parcel (parcel_id, dock, wt, dt) VALUES ${values}`;
      await inEveryConsole(page, `${insert}; SELECT * FROM parcel_mirror ORDER BY 1`, rows);
    });

    await test.step('rename and widen a column, and publish again', async () => {
      await workbench.openTable('dwd_parcel');
      await table.setCell('wt', 'Name', 'weight_g');
      await table.setCell('weight_g', 'Type', 'bigint');
      await table.setCell('dock', 'Type', 'varchar(40)');
      await onEveryTarget(page, (dialog) => dialog.publish());
    });

    await test.step('after a restart the rows are intact and every plan is empty', async () => {
      page = await app.open();
      const joined = 'SELECT p.parcel_id, weight_g FROM dwd_parcel p JOIN parcel_mirror m ON m.weight = p.weight_g';
      await inEveryConsole(page, `${joined} WHERE dock = 'north-gate' ORDER BY 1`, rows);
      await onEveryTarget(page, async (dialog) => {
        await dialog.expectNothingToChange();
        await dialog.close();
      });
      await new Workbench(page).openTable('parcel_mirror');
      await new MirrorEditor(page).expectLink('weight', 'offline', 'Exact');
    });
  },
);
