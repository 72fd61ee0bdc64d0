import { readFileSync } from 'node:fs';
import { startProxy } from '../postgres-proxy.ts';
import { ForeignTables } from './foreign-tables.ts';
import { DwsStatements } from './statements.ts';

/** A stand-in for one GaussDB(DWS) database, in front of a real PostgreSQL 9.5. `login: 'sha256'` asks for Huawei's proof. */
export function startDws(
  postgres9Url,
  { version = '8.2.1', compatibility = 'ORA', lake = undefined, ...options } = {},
) {
  const foreignTables = new ForeignTables(version, compatibility, lake);
  const statements = new DwsStatements(version, compatibility, foreignTables);
  const objects = [
    ...['types.sql', 'objects.sql'].map((name) => readFileSync(new URL(name, import.meta.url), 'utf8')),
    `CREATE FUNCTION pg_stand_in.version() RETURNS text LANGUAGE sql AS
      $$ SELECT text 'PostgreSQL 9.2.4 (GaussDB ${version} build 00000000) stand-in' $$;`,
    `CREATE VIEW pg_stand_in.pg_database AS SELECT oid, *, name '${compatibility}' AS datcompatibility FROM pg_database;`,
    foreignTables.objects,
  ].join('\n');
  return startProxy(postgres9Url, {
    engine: 'dws',
    objects,
    options,
    translate: (reader) => statements.translate(reader),
  });
}
