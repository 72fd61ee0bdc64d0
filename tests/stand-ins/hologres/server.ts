import { readFileSync } from 'node:fs';
import { isBefore, startProxy } from '../postgres-proxy.ts';
import { ForeignTables } from './foreign-tables.ts';
import { HologresStatements } from './statements.ts';

const dynamicViews = ['dynamic_table_properties', 'dynamic_table_dependencies'];

/** A stand-in for one Hologres database, in front of a real PostgreSQL 11. Its `odps_server` leads to `maxCompute`. */
export function startHologres(postgres11Url, { version = '3.1.36', maxCompute = undefined, ...options } = {}) {
  const statements = new HologresStatements(version, new ForeignTables(version, maxCompute?.warehouse));
  const objects = [
    readFileSync(new URL('objects.sql', import.meta.url), 'utf8'),
    `CREATE FUNCTION pg_catalog.hg_version() RETURNS text LANGUAGE sql AS $$ SELECT 'Hologres ${version} (stand-in)' $$;`,
    ...(isBefore(version, '3.0') ? [] : dynamicViews).map(
      (name) => `CREATE VIEW hologres.hg_${name} AS TABLE pg_stand_in.${name};`,
    ),
  ].join('\n');
  return startProxy(postgres11Url, {
    engine: 'hologres',
    objects,
    options,
    translate: (reader) => statements.translate(reader),
  });
}
