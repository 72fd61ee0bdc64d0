import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../engines/launcher/start.ts';
import { startDws } from '../stand-ins/dws/server.ts';
import { startHologres } from '../stand-ins/hologres/server.ts';
import { startMaxCompute } from '../stand-ins/maxcompute/server.ts';
import { expect, test } from './app.ts';
import { Connections } from './pages/connections.ts';
import { PublishDialog } from './pages/publish-dialog.ts';

const engines = [
  { engine: 'MaxCompute', start: () => startMaxCompute() },
  { engine: 'Hologres', base: 'postgres11', start: startHologres },
  { engine: 'GaussDB(DWS)', base: 'postgres9', start: startDws },
];

function importSql(app, sql) {
  const path = join(app.folder, 'model.sql');
  writeFileSync(path, sql);
  app.cli('import', path, '--format', 'postgres');
}

for (const { engine, base, start } of engines) {
  const tag = base ? '@servers' : [];
  test(`publishes to the ${engine} stand-in, and rebuilds for what it cannot alter`, { tag }, async ({ app }) => {
    const postgres = base && (await startServer(base));
    const standIn = await start(postgres?.url);
    try {
      app.cli('init');
      importSql(app, 'CREATE TABLE parcel (id bigint, wt int, dock varchar(20));');
      const page = await app.open();
      const connections = new Connections(page);
      await connections.add('warehouse', standIn.url);

      let dialog = await PublishDialog.open(page);
      await dialog.chooseTarget(engine, 'warehouse');
      await dialog.publish();
      const sql = await connections.openConsole('warehouse');
      await sql.run(`INSERT INTO parcel VALUES (9007199254740993, 7, '北仓')`);

      importSql(app, 'ALTER TABLE parcel ALTER COLUMN wt TYPE text;');
      dialog = await PublishDialog.open(page);
      await expect(dialog.plan).toContainText('cannot be changed in place');
      await expect(dialog.publishButton).toBeDisabled();
      await dialog.set('Mode', 'Rebuild keeping data');
      for (const confirmation of await dialog.plan.getByRole('checkbox').all()) await confirmation.check();
      await dialog.publish();
      expect(await sql.run('SELECT * FROM parcel')).toEqual([['9007199254740993', '7', '北仓']]);
    } finally {
      await standIn.stop();
      await postgres?.stop();
    }
  });
}
