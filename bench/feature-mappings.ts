import { join } from 'node:path';
import { newDatabase, rowsOf } from '#tests/support/mappings.ts';
import { formwork } from './measure.ts';

const types = ['bigint', 'integer', 'date'];
/** PostgreSQL's defaults allow neither a wider table nor many more locks in one transaction. */
const [mostColumns, tablesAtOnce] = [1600, 500];

/** Maps a schema of this shape through postgres_fdw. */
export async function mappingCommands(folder, { tables, columns = 30 }, serverUrl) {
  if (columns > mostColumns) return {};
  const source = new URL(await newDatabase(serverUrl));
  const list = Array.from({ length: columns }, (_, at) => `c${at} ${types[at % types.length]}`);
  const statements = Array.from({ length: tables }, (_, at) => `CREATE TABLE t${at} (${list})`);
  while (statements.length > 0) await rowsOf(source.href, statements.splice(0, tablesAtOnce).join(';'));

  const project = join(folder, 'mapped.formwork');
  await formwork('init', project);
  async function mapToNewDatabase() {
    const destination = await newDatabase(
      serverUrl,
      `CREATE EXTENSION postgres_fdw;
       CREATE SERVER far FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${source.port}', dbname '${source.pathname.slice(1)}');
       CREATE USER MAPPING FOR PUBLIC SERVER far OPTIONS (user 'postgres')`,
    );
    await formwork('map', project, 'all', '--to', destination, '--server', 'far', '--source', 'public');
  }
  await mapToNewDatabase();
  return {
    'Preview a mapping': { args: ['preview', project, 'all'] },
    'Run a mapping': { prepare: mapToNewDatabase, args: ['run', project, 'all'] },
  };
}
