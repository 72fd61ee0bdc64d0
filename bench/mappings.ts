// Maps a schema through postgres_fdw, beside IMPORT FOREIGN SCHEMA: npm run build && node bench/mappings.ts [TABLES]...
import { join } from 'node:path';
import { startServer } from '#tests/engines/launcher/start.ts';
import { newDatabase, rowsOf } from '#tests/support/mappings.ts';
import { formwork, race, report, scratch } from './measure.ts';

const columns = Array.from({ length: 30 }, (_, index) => `c${index} ${['bigint', 'numeric(12,2)', 'date'][index % 3]}`);
const server = await startServer('postgres', { max_locks_per_transaction: 1024 });
try {
  for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 1000]) {
    const tables = Array.from({ length: count }, (_, index) => `CREATE TABLE t${index} (${columns})`);
    const source = new URL(await newDatabase(server.url, tables.join(';')));
    const destination = () =>
      newDatabase(
        server.url,
        `CREATE EXTENSION postgres_fdw;
         CREATE SERVER far FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${source.port}', dbname '${source.pathname.slice(1)}');
         CREATE USER MAPPING FOR PUBLIC SERVER far OPTIONS (user 'postgres')`,
      );
    const project = join(scratch(), 'mapped.formwork');
    await formwork('init', project);
    const map = async () =>
      formwork(
        'map',
        project,
        'all',
        '--to',
        await destination(),
        '--server',
        'far',
        '--source',
        'public',
        '--on-conflict',
        'update',
      );
    const medians = await race({
      'IMPORT FOREIGN SCHEMA': {
        prepare: destination,
        run: (url) => rowsOf(url, 'IMPORT FOREIGN SCHEMA public FROM SERVER far INTO public'),
      },
      'formwork run': { prepare: map, run: () => formwork('run', project, 'all') },
      'formwork run, nothing changed': () => formwork('run', project, 'all'),
      'formwork lineage': () => formwork('lineage', project),
    });
    report(`Map ${count} tables of 30 columns`, medians);
  }
} finally {
  await server.stop();
}
