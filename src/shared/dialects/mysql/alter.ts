import type { ChangeOf, TableChange } from '../../plan/change.ts';
import { mentions } from '../../plan/view-reads.ts';
import { m } from '../alter-messages.ts';
import {
  inPlace,
  type AlterContext,
  type AlterRulesFor,
  type RebuildJob,
  type RebuildRules,
  type Verdict,
} from '../alter.ts';
import { bareWord, present } from '../clauses.ts';
import type { PhysicalColumn, PhysicalTable } from '../physical.ts';
import { dialects } from '../registry.ts';
import { mysqlDependents } from './alter-dependents.ts';
import { featuresOf, normalize, type Features } from './alter-server.ts';
import { canReference, cutLength, keepsValues, misfits } from './alter-types.ts';

const { mysql } = dialects;
const { qualify, quoteName, quoteText, columnDefinition } = mysql;

function position(follows: string | undefined): string {
  return follows === undefined ? 'FIRST' : `AFTER ${quoteName(follows)}`;
}

/** The first column of each key and index but the one named. */
function leadingColumns({ primaryKey, indexes }: PhysicalTable, except?: string): (string | undefined)[] {
  return [
    except === 'PRIMARY' ? undefined : primaryKey?.columns[0],
    ...indexes.filter(({ name }) => name !== except).map(({ parts }) => parts[0]?.column),
  ];
}

/** A counter that is about to be dropped or switched off still needs a key until then. */
function dropKey(name: string, clause: string, table: PhysicalTable): Verdict {
  const counter = table.columns.find((column) => column.autoIncrement);
  if (counter && !leadingColumns(table, name).includes(counter.name))
    return { way: 'rebuild', reason: m.counterNeedsKey };
  return inPlace(`ALTER TABLE ${qualify(table)} ${clause}`);
}

function alterColumn(change: ChangeOf<'alterColumn'>, table: PhysicalTable): Verdict {
  const { before, after } = change;
  const isVirtual = ({ computed, options }: PhysicalColumn): boolean => computed !== undefined && !options?.stored;
  if (isVirtual(before) !== isVirtual(after)) return { way: 'rebuild', reason: m.fixedExpression };
  if (after.autoIncrement && !leadingColumns(table).includes(after.name))
    return { way: 'rebuild', reason: m.counterNeedsKey };
  const [name, length] = [quoteName(after.name), after.computed ? undefined : cutLength(change)];
  // Naming a column keeps ON UPDATE from stamping it.
  const stamped = table.columns
    .filter(({ options }) => options?.onUpdate)
    .map((column) => `, ${quoteName(column.name)} = ${quoteName(column.name)}`);
  return inPlace(
    ...present([
      length !== undefined &&
        `UPDATE ${qualify(table)} SET ${name} = left(${name}, ${length})${stamped.join('')} WHERE char_length(${name}) > ${length}`,
      `ALTER TABLE ${qualify(table)} MODIFY COLUMN ${columnDefinition(after)}`,
    ]),
  );
}

function reorder({ before, after }: ChangeOf<'reorderColumns'>, table: PhysicalTable): Verdict {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const [first, last] = [
    after.findIndex((name, at) => name !== before[at]),
    after.findLastIndex((name, at) => name !== before[at]),
  ];
  const moves = after.slice(first, last + 1).flatMap((name, offset) => {
    const column = columns.get(name);
    return column ? `MODIFY COLUMN ${columnDefinition(column)} ${position(after[first + offset - 1])}` : [];
  });
  return inPlace(`ALTER TABLE ${qualify(table)}\n  ${moves.join(',\n  ')}`);
}

function alterOption({ name, after }: ChangeOf<'option'>, table: PhysicalTable): Verdict {
  const alter = `ALTER TABLE ${qualify(table)}`;
  switch (name) {
    case 'engine': {
      const loss = /^(memory|heap|blackhole)$/i.test(after ?? '') ? m.losingEngine(after ?? '') : undefined;
      return { way: 'in-place', statements: [`${alter} ENGINE=${bareWord(after ?? 'InnoDB', quoteName)}`], loss };
    }
    case 'rowFormat':
      return inPlace(`${alter} ROW_FORMAT=${bareWord(after ?? 'DEFAULT', quoteName)}`);
    case 'partitionBy':
      return inPlace(after ? `${alter} PARTITION BY ${after}` : `${alter} REMOVE PARTITIONING`);
    case 'charset':
    case 'collation':
      return { way: 'rebuild', reason: m.convertsText };
    default:
      return { way: 'rebuild', reason: m.fixedOption(name) };
  }
}

function alterTable(change: TableChange, { table }: AlterContext, features: Features): Verdict {
  const alter = (clause: string): Verdict => inPlace(`ALTER TABLE ${qualify(table)} ${clause}`);
  switch (change.kind) {
    case 'renameTable':
      // Unlike RENAME TABLE, this form is allowed on a locked table in every release.
      return inPlace(`ALTER TABLE ${qualify(change.before)} RENAME TO ${qualify(change.after)}`);
    case 'tableComment':
      return alter(`COMMENT=${quoteText(change.after ?? '')}`);
    case 'lifecycle':
      return { way: 'skip' };
    case 'option':
      return alterOption(change, table);
    case 'addColumn':
      if (change.after.autoIncrement) return { way: 'rebuild', reason: m.counterNeedsKey };
      return alter(`ADD COLUMN ${columnDefinition(change.after)}${change.last ? '' : ` ${position(change.follows)}`}`);
    case 'dropColumn':
      if (table.columns.length === 1) return { way: 'impossible', reason: m.noColumnStays };
      return alter(`DROP COLUMN ${quoteName(change.before.name)}`);
    case 'renameColumn': {
      const { before, after } = change;
      const dependent = table.columns.find(({ computed }) => mentions(computed, before.name, mysql));
      if (dependent && !features.isMariaDb) return { way: 'rebuild', reason: m.feedsComputed(dependent.name) };
      if (features.renameColumn) return alter(`RENAME COLUMN ${quoteName(before.name)} TO ${quoteName(after.name)}`);
      return alter(`CHANGE COLUMN ${quoteName(before.name)} ${columnDefinition(after)}`);
    }
    case 'alterColumn':
      return alterColumn(change, table);
    case 'reorderColumns':
      return reorder(change, table);
    case 'dropPrimaryKey':
      return dropKey('PRIMARY', 'DROP PRIMARY KEY', table);
    case 'addPrimaryKey':
      return alter(`ADD PRIMARY KEY ${mysql.nameList(change.after.columns)}`);
    case 'dropIndex':
      return dropKey(change.before.name, `DROP INDEX ${quoteName(change.before.name)}`, table);
    case 'addIndex':
      return inPlace(mysql.createIndex(table, change.after));
    case 'dropCheck':
      return alter(`DROP ${features.isMariaDb ? 'CONSTRAINT' : 'CHECK'} ${quoteName(change.before.name)}`);
    case 'addCheck':
      return alter(`ADD CONSTRAINT ${quoteName(change.after.name)} CHECK (${change.after.condition})`);
    case 'dropForeignKey':
      return alter(`DROP FOREIGN KEY ${quoteName(change.before.name)}`);
    case 'addForeignKey':
      return inPlace(mysql.addForeignKey(table, change.after));
  }
}

/** Ids that were handed out and deleted are not handed out again. The number is known only once the table is locked. */
function carryCounter({ source, shadow }: RebuildJob): string[] {
  if (![source, shadow].every(({ columns }) => columns.some((column) => column.autoIncrement))) return [];
  const next = `SELECT auto_increment FROM information_schema.tables WHERE table_schema = ${quoteText(source.schema ?? '')} AND table_name = ${quoteText(source.name)}`;
  return [
    `SET @carry_counter = concat(${quoteText(`ALTER TABLE ${qualify(shadow)} AUTO_INCREMENT = `)}, coalesce((${next}), 1))`,
    'PREPARE carry_counter FROM @carry_counter',
    'EXECUTE carry_counter',
  ];
}

function rebuildRules({ renameWhileLocked }: Features): RebuildRules {
  return {
    refusal: (source, goal) =>
      source.columns.some(({ id }) => !id || goal.columns.some((column) => column.id === id))
        ? undefined
        : m.noColumnStays,
    // The names of checks belong to the schema, and the source still has them.
    shadow: (table) => ({ ...table, checks: [] }),
    lock: ({ source, shadow, referrers }) => [
      `LOCK TABLES ${[source, shadow, ...referrers].map((table) => `${qualify(table)} WRITE`).join(', ')}`,
    ],
    unlock: ['UNLOCK TABLES'],
    copy(job) {
      const filled = job.columns.flatMap(({ from, to }) => (from ? { before: from, after: to } : []));
      const values = filled.map((change) => {
        const [name, length] = [quoteName(change.before.name), cutLength(change)];
        return length === undefined ? name : `left(${name}, ${length})`;
      });
      const into = `INSERT INTO ${qualify(job.shadow)} ${mysql.nameList(filled.map(({ after }) => after.name))}`;
      return [`${into}\nSELECT ${values.join(', ')}\nFROM ${qualify(job.source)}`, ...carryCounter(job)];
    },
    swap: renameWhileLocked
      ? ({ source, shadow, goal, backup }) =>
          `RENAME TABLE ${qualify(source)} TO ${qualify(backup)}, ${qualify(shadow)} TO ${qualify(goal)}`
      : undefined,
  };
}

export const mysqlAlter: AlterRulesFor = (server) => {
  const features = featuresOf(server);
  return {
    types: mysql.capabilities.publishTypes,
    ignoresCase: 'columns',
    nameBytes: 64,
    preamble: (seconds) =>
      present([
        `SET SESSION lock_wait_timeout = ${seconds}, innodb_lock_wait_timeout = ${seconds}`,
        // Otherwise a row whose id is 0 is renumbered when its table is copied.
        `SET SESSION sql_mode = concat_ws(',', nullif(@@sql_mode, ''), 'NO_AUTO_VALUE_ON_ZERO')`,
        // Otherwise MySQL 5.7 makes a required timestamp update itself.
        features.implicitTimestamps && 'SET SESSION explicit_defaults_for_timestamp = 1',
        features.cachedStatistics && 'SET SESSION information_schema_stats_expiry = 0',
      ]),
    mutex: (schema) => `SELECT get_lock(left(${quoteText(`formwork.${schema}`)}, 64), 0)`,
    createSchema: (name) => `CREATE DATABASE ${quoteName(name)} CHARACTER SET utf8mb4`,
    normalize: (wanted, live) => normalize(wanted, live, server),
    alter: (change, context) => alterTable(change, context, features),
    drop: (table) => [`DROP ${table.type === 'table' ? 'TABLE' : 'VIEW'} ${qualify(table)}`],
    replaceView: (view) => mysql.create(view).map((sql) => sql.replace(/^CREATE VIEW/, 'CREATE OR REPLACE VIEW')),
    inlinesForeignKeys: true,
    creatingConnections: 4,
    keysNeedIndexes: true,
    canReference,
    rebuild: rebuildRules(features),
    keepsValues,
    misfits,
    counts: 'cheap',
    dependents: mysqlDependents,
    tableNamesIgnoreCase: async (query) => (await query('SELECT @@lower_case_table_names'))[0]?.[0] !== '0',
  };
};
