import type { ReferentialAction } from '../../model/table.ts';
import { nameKey } from '../../plan/names.ts';
import { m } from '../alter-messages.ts';
import {
  isAtLeast,
  type Attachments,
  type Dependents,
  type DependentView,
  type IncomingKey,
  type Query,
  type ServerVersion,
} from '../alter.ts';
import type { Dialect } from '../dialect.ts';
import type { PhysicalName } from '../physical.ts';

type Row = (string | null)[];

const actions: Partial<Record<string, ReferentialAction>> = {
  r: 'restrict',
  c: 'cascade',
  n: 'set null',
  d: 'set default',
};

/** `chosen` are the tables asked about, and `reached` those with every view that reads them, however indirectly. */
function scope(tables: PhysicalName[], { quoteText }: Dialect): string {
  const names = tables.map(({ schema = '', name }) => `(${quoteText(schema)}, ${quoteText(name)})`).join(', ');
  return `WITH RECURSIVE relations AS (
      SELECT c.oid, n.nspname::text AS nspname, c.relname::text AS relname, c.relkind, c.relacl, c.relowner, c.reloptions,
        quote_ident(n.nspname) || '.' || quote_ident(c.relname) AS name,
        CASE c.relkind WHEN 'v' THEN 'VIEW' WHEN 'm' THEN 'MATERIALIZED VIEW' ELSE 'TABLE' END AS keyword
      FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
    ), chosen AS (SELECT oid FROM relations WHERE (nspname, relname) IN (VALUES ${names})),
    reads AS (
      SELECT DISTINCT r.ev_class AS reader, d.refobjid AS source, d.refobjsubid AS attnum
      FROM pg_rewrite r JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
      WHERE d.refclassid = 'pg_class'::regclass AND r.rulename = '_RETURN' AND r.ev_class <> d.refobjid
    ), reached (oid) AS (SELECT oid FROM chosen UNION SELECT reader FROM reads JOIN reached ON source = reached.oid),
    subjects AS (SELECT relations.* FROM relations JOIN reached USING (oid))`;
}

const readsQuery = `SELECT v.nspname, v.relname, v.relkind, t.nspname, t.relname, a.attname
  FROM subjects v JOIN reads ON reader = v.oid JOIN relations t ON t.oid = source
  LEFT JOIN pg_attribute a ON a.attrelid = source AND a.attnum = reads.attnum ORDER BY 1, 2, 4, 5, 6`;

// On DWS an empty string may be NULL and `||` may pass over a NULL, so these queries rely on neither.
const definitionsQuery = `SELECT nspname, relname, 1, concat('CREATE ', keyword, ' ', name,
    CASE WHEN reloptions IS NOT NULL THEN ' WITH (' || array_to_string(reloptions, ', ') || ')' END,
    E' AS\\n', rtrim(pg_get_viewdef(oid, true), ';'))
  FROM subjects WHERE relkind IN ('v', 'm')
  UNION ALL SELECT nspname, relname, 2, 'COMMENT ON ' || CASE objsubid WHEN 0 THEN keyword || ' ' || name ELSE 'COLUMN ' || name || '.' || quote_ident(attname) END
    || ' IS ' || quote_literal(description)
  FROM subjects s JOIN pg_description ON objoid = s.oid AND classoid = 'pg_class'::regclass
  LEFT JOIN pg_attribute ON attrelid = s.oid AND attnum = objsubid WHERE relkind IN ('v', 'm')
  UNION ALL SELECT nspname, relname, 3, pg_get_indexdef(indexrelid)
  FROM subjects s JOIN pg_index ON indrelid = s.oid WHERE relkind = 'm' ORDER BY 1, 2, 3, 4`;

function role(oid: string): string {
  return `CASE ${oid} WHEN 0 THEN 'PUBLIC' ELSE quote_ident(pg_get_userbyid(${oid})) END`;
}

/** Rows of a statement, and whether it names columns. */
function attachmentsQuery(server: ServerVersion): string {
  const grant = (columns: string): string =>
    `'GRANT ' || (acl).privilege_type${columns} || ' ON ' || name || ' TO '
      || concat(${role('(acl).grantee')}, CASE WHEN (acl).is_grantable THEN ' WITH GRANT OPTION' END)`;
  const policies = `UNION ALL SELECT nspname, s.relname, 4, 'ALTER TABLE ' || name || ' ENABLE ROW LEVEL SECURITY'
        || CASE WHEN relforcerowsecurity THEN ', FORCE ROW LEVEL SECURITY' ELSE '' END, false
      FROM subjects s JOIN pg_class c ON c.oid = s.oid WHERE relrowsecurity
    UNION ALL SELECT nspname, relname, 4, 'CREATE POLICY ' || quote_ident(policyname) || ' ON ' || name
        || ${isAtLeast(server, 10) ? "' AS ' || permissive || " : ''}' FOR ' || cmd || ' TO '
        || array_to_string(ARRAY(SELECT quote_ident(one) FROM unnest(roles) one), ', ')
        || coalesce(' USING (' || qual || ')', '') || coalesce(' WITH CHECK (' || with_check || ')', ''), true
      FROM subjects JOIN pg_policies ON schemaname = nspname AND tablename = relname`;
  return `SELECT nspname, relname, 1, ${grant('')}, false
      FROM (SELECT *, aclexplode(relacl) AS acl FROM subjects) grants WHERE (acl).grantee <> relowner
    UNION ALL SELECT nspname, relname, 1, ${grant(` || ' (' || quote_ident(attname) || ')'`)}, true
      FROM (SELECT s.*, attname, aclexplode(attacl) AS acl FROM subjects s JOIN pg_attribute ON attrelid = s.oid AND NOT attisdropped) grants
    UNION ALL SELECT nspname, relname, 2, pg_get_triggerdef(t.oid), tgqual IS NOT NULL OR length(tgattr::text) > 0
      FROM subjects s JOIN pg_trigger t ON tgrelid = s.oid WHERE NOT tgisinternal
    UNION ALL SELECT nspname, relname, 3, 'ALTER TABLE ' || name
        || CASE tgenabled WHEN 'D' THEN ' DISABLE' WHEN 'A' THEN ' ENABLE ALWAYS' ELSE ' ENABLE REPLICA' END
        || ' TRIGGER ' || quote_ident(tgname), false
      FROM subjects s JOIN pg_trigger ON tgrelid = s.oid WHERE NOT tgisinternal AND tgenabled <> 'O'
    ${isAtLeast(server, 9, 5) ? policies : ''}
    UNION ALL SELECT nspname, relname, 5, 'ALTER ' || keyword || ' ' || name || ' OWNER TO ' || ${role('relowner')}, false
      FROM subjects WHERE pg_get_userbyid(relowner) <> current_user
    ORDER BY 1, 2, 3, 4`;
}

/** What hangs on a table or on its partitions and has no statement to restore it: publications, rules, heirs, routines. */
const obstaclesQuery = `SELECT s.nspname, s.relname, pg_describe_object(d.classid, d.objid, 0)
    FROM subjects s JOIN chosen USING (oid) JOIN pg_class c ON c.oid = s.oid
    JOIN pg_depend d ON (d.refclassid = 'pg_class'::regclass AND d.refobjid = s.oid)
    WHERE d.classid::regclass::text IN ('pg_publication_rel', 'pg_proc')
      OR (d.classid = 'pg_class'::regclass AND d.deptype = 'n')
      OR (d.classid = 'pg_rewrite'::regclass AND d.objid IN (SELECT oid FROM pg_rewrite WHERE rulename <> '_RETURN'))
      OR (d.classid = 'pg_constraint'::regclass AND d.objid IN (SELECT oid FROM pg_constraint WHERE contype = 'x' OR (contype IN ('p', 'u') AND condeferrable)))
  UNION SELECT s.nspname, s.relname, pg_describe_object('pg_class'::regclass, inhparent, 0)
    FROM subjects s JOIN pg_inherits ON inhrelid = s.oid
  UNION SELECT s.nspname, s.relname, pg_describe_object('pg_class'::regclass, coalesce(reader, inhrelid), 0)
    FROM subjects s JOIN pg_inherits ON inhparent = s.oid JOIN relations part ON part.oid = inhrelid LEFT JOIN reads ON source = inhrelid
    WHERE reader IS NOT NULL OR part.relkind <> 'r' OR part.nspname <> s.nspname
  ORDER BY 1, 2, 3`;

function keysQuery(server: ServerVersion): string {
  const names = (table: string, numbers: string): string =>
    `array_to_json(ARRAY(SELECT attname FROM generate_subscripts(${numbers}, 1) at JOIN pg_attribute ON attrelid = ${table} AND attnum = ${numbers}[at] ORDER BY at))`;
  return `SELECT child.nspname, child.relname, conname, ${names('conrelid', 'conkey')}, parent.nspname, parent.relname,
      ${names('confrelid', 'confkey')}, confdeltype, confupdtype,
      nullif(concat_ws(' ', CASE WHEN condeferrable THEN 'DEFERRABLE' END, CASE WHEN condeferred THEN 'INITIALLY DEFERRED' END,
        CASE WHEN NOT convalidated THEN 'NOT VALID' END), '')
    FROM pg_constraint JOIN relations child ON child.oid = conrelid JOIN relations parent ON parent.oid = confrelid
    WHERE contype = 'f' ${isAtLeast(server, 11) ? 'AND conparentid = 0' : ''}
      AND (confrelid IN (SELECT oid FROM chosen) OR conrelid IN (SELECT oid FROM chosen)) ORDER BY 1, 2, 3`;
}

function nameAt(row: Row | undefined, position = 0): PhysicalName {
  return { schema: row?.[position] ?? '', name: row?.[position + 1] ?? '' };
}

function byTable(rows: Row[], position = 0): Map<string, Row[]> {
  return Map.groupBy(rows, (row) => nameKey(nameAt(row, position)));
}

function cells(rows: Row[] | undefined, position: number): string[] {
  return rows?.flatMap((row) => row[position] ?? []) ?? [];
}

function toKey(row: Row): IncomingKey {
  const [, , name, columns, , , referenced, onDelete, onUpdate, attributes] = row;
  return {
    table: nameAt(row),
    key: {
      name: name ?? '',
      columns: JSON.parse(columns ?? '[]') as string[],
      table: nameAt(row, 4),
      referencedColumns: JSON.parse(referenced ?? '[]') as string[],
      onDelete: actions[onDelete ?? ''],
      onUpdate: actions[onUpdate ?? ''],
      attributes: attributes ?? undefined,
    },
  };
}

export async function postgresDependents(
  query: Query,
  tables: PhysicalName[],
  dialect: Dialect,
  server: ServerVersion,
): Promise<Dependents> {
  const within = scope(tables, dialect);
  const ask = (sql: string): Promise<Row[]> => query(`${within} ${sql}`);
  const reads = byTable(await ask(readsQuery));
  const definitions = byTable(reads.size > 0 ? await ask(definitionsQuery) : []);
  const views = [...reads].map(([key, rows]): DependentView => ({
    ...nameAt(rows[0]),
    type: rows[0]?.[2] === 'm' ? 'materialized-view' : 'view',
    reads: [...byTable(rows, 3).values()].map((ofTable) => ({
      table: nameAt(ofTable[0], 3),
      columns: cells(ofTable, 5),
    })),
    create: cells(definitions.get(key), 3),
  }));
  const [attached, obstacles] = [byTable(await ask(attachmentsQuery(server))), byTable(await ask(obstaclesQuery))];
  const attachments = [...new Map([...attached, ...obstacles])].map(([key, [row]]): Attachments => ({
    table: nameAt(row),
    restore: cells(attached.get(key), 3),
    namesColumns: cells(attached.get(key), 4).includes('t'),
    obstacle: obstacles.has(key) ? m.tiedTo(cells(obstacles.get(key), 2).join(', ')) : undefined,
  }));
  return {
    views,
    attachments,
    keys: dialect.capabilities.foreignKeys ? (await ask(keysQuery(server))).map(toKey) : [],
  };
}
