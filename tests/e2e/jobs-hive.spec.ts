import { startServer } from '../engines/launcher/start.ts';
import { expect, test } from './app.ts';
import { Connections } from './pages/connections.ts';
import { JobDesigner } from './pages/jobs.ts';

let hive;
test.beforeAll(async () => {
  test.setTimeout(900_000);
  hive = await startServer('hive1');
});
test.afterAll(() => hive?.stop());

async function useTable(designer, step, connection, table) {
  const form = await designer.edit(step);
  await form.pick('Connection', connection);
  await form.choose('Database table');
  await form.pick('Table', table);
  return form;
}

test(
  'managed Hive tables are copied by a job of two transformations, with error hops',
  { tag: '@servers' },
  async ({ app }) => {
    test.setTimeout(600_000);
    const page = await app.create();
    const designer = new JobDesigner(page);
    const connections = new Connections(page);
    const runSql = async (sql) => (await connections.openConsole('lake')).run(sql);
    await connections.add('lake', hive.url);
    await runSql(`CREATE TABLE parcel (id BIGINT, city STRING);
    INSERT INTO TABLE parcel SELECT stack(2, 9007199254740993L, '杭州', 2L, 'Oslo') FROM (SELECT 1) one`);

    await designer.create('transformation', 'Table_In');
    await designer.add('Table input');
    await designer.add('Copy rows to result');
    let form = await useTable(designer, 'Table input', 'lake', 'parcel');
    await expect(form.dialog).toContainText('2 fields', { timeout: 60_000 });
    await form.done();

    await designer.create('transformation', 'Table_Out');
    await designer.add('Get rows from result');
    await designer.add('Table output');
    form = await useTable(designer, 'Table output', 'lake', 'parcel_copy');
    await form.done();

    await designer.create('job', 'copy_parcels');
    await designer.node('Start').click();
    for (const name of ['Table_In', 'Table_Out']) {
      await designer.add('Transformation');
      form = await designer.edit('Transformation');
      await form.pick('Transformation', name);
      await form.done();
    }
    await designer.add('Success');
    await designer.node('Table_In').click();
    await designer.add('Dummy');
    await designer.drawHop('Table_Out', 'Dummy');
    await expect(designer.hop('Start', 'Table_In')).toHaveAccessibleName(/Unconditional$/);
    await expect(designer.hop('Table_In', 'Table_Out')).toHaveAccessibleName(/On success$/);
    for (const name of ['Table_In', 'Table_Out'])
      await expect(designer.hop(name, 'Dummy')).toHaveAccessibleName(/On error$/);

    await test.step('with no target table, the run takes the error hop', async () => {
      await designer.start();
      await designer.expectOutcome('Failed');
      await expect(designer.node('Table_In')).toContainText('2 rows');
      await expect(designer.node('Table_Out')).toContainText('Failed');
      await expect(designer.node('Dummy')).toContainText('Succeeded');
      await expect(designer.node('Success')).toHaveText('Success');
      await expect(designer.runLog).toContainText('parcel_copy');
    });

    await test.step('with the table, it reaches Success', async () => {
      await runSql('CREATE TABLE parcel_copy (id BIGINT, city STRING)');
      await designer.open('copy_parcels');
      await designer.start();
      await expect(designer.status).toContainText('Running');
      await designer.expectOutcome('Succeeded');
      await expect(designer.node('Table_Out')).toContainText('2 rows');
      await expect(designer.node('Dummy')).toHaveText('Dummy');
      expect((await runSql('SELECT id, city FROM parcel_copy')).sort()).toEqual([
        ['2', 'Oslo'],
        ['9007199254740993', '杭州'],
      ]);
    });

    await test.step('a direct copy out of Hive is flagged, and split by one click', async () => {
      await designer.create('transformation', 'direct');
      await designer.add('Table input');
      await designer.add('Table output');
      await (await useTable(designer, 'Table input', 'lake', 'parcel')).done();
      form = await useTable(designer, 'Table output', 'Sandbox', 'parcel');
      await form.dialog.getByRole('checkbox', { name: 'Create the table' }).check();
      await form.done();
      await expect(designer.main).toContainText('cannot run inside the engine');
      await designer.button('Split into a job').click();
      await expect(designer.hop('direct_out', 'Dummy')).toHaveAccessibleName(/On error$/, { timeout: 90_000 });
      await designer.start();
      await designer.expectOutcome('Succeeded');
      await expect(designer.node('direct_out')).toContainText('2 rows');
    });
  },
);
