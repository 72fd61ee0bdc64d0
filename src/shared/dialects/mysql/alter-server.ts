import { deepEqual } from 'fast-equals';
import type { Finding } from '../../model/finding.ts';
import type { Options } from '../../model/table.ts';
import { m } from '../alter-messages.ts';
import { isAtLeast, type ServerVersion } from '../alter.ts';
import type { PhysicalColumn, PhysicalTable } from '../physical.ts';
import { dialects } from '../registry.ts';

/** What differs between MySQL's releases and MariaDB. */
export interface Features {
  isMariaDb: boolean;
  renameColumn: boolean;
  checks: boolean;
  expressionDefaults: boolean;
  expressionIndexes: boolean;
  descendingIndexes: boolean;
  renameWhileLocked: boolean;
  cachedStatistics: boolean;
  /** Required timestamps get a default of the server's choosing, unless the session turns that off, as it may. */
  implicitTimestamps: boolean;
}

export function featuresOf(server: ServerVersion): Features {
  const isMariaDb = /maria/i.test(server.product);
  const since = (mysql: number[], mariaDb?: number[]): boolean =>
    isMariaDb ? mariaDb !== undefined && isAtLeast(server, ...mariaDb) : isAtLeast(server, ...mysql);
  return {
    isMariaDb,
    renameColumn: since([8], [10, 5, 2]),
    checks: since([8, 0, 16], [10, 2]),
    expressionDefaults: since([8, 0, 13], [10, 2]),
    expressionIndexes: since([8, 0, 13]),
    descendingIndexes: since([8], [10, 8]),
    renameWhileLocked: since([8, 0, 13]),
    cachedStatistics: since([8]),
    implicitTimestamps: since([5, 7]) && !since([8]) && !server.traits?.timestampDefaults,
  };
}

function spelling(setting: string): string {
  return setting.toLowerCase().replace(/^utf8(?=_|$)/, 'utf8mb3');
}

/** The server does not report a setting that has its default value, and reports the others in its own letter case. */
function asReported(wanted: Options, live: Options | undefined, defaults: Partial<Options>): Options {
  const entries = Object.entries(wanted).flatMap(([key, value]) => {
    const reported = live?.[key] ?? defaults[key];
    if (reported === undefined || spelling(reported) !== spelling(value)) return [[key, value] as const];
    return live?.[key] === undefined ? [] : [[key, reported] as const];
  });
  return Object.fromEntries(entries);
}

function alignOptions(wanted: PhysicalTable, live: PhysicalTable, { cachedStatistics }: Features): PhysicalTable {
  const charset = live.options.charset ?? 'utf8mb4';
  const usual =
    charset === 'latin1'
      ? 'latin1_swedish_ci'
      : charset === 'utf8mb4' && cachedStatistics
        ? 'utf8mb4_0900_ai_ci'
        : `${charset}_general_ci`;
  const inherited = { charset, collation: live.options.collation ?? usual };
  const options = asReported(wanted.options, live.options, { engine: 'InnoDB', charset: 'utf8mb4', collation: usual });
  const staysAlike = ['charset', 'collation'].every((key) => (options[key] ?? live.options[key]) === live.options[key]);
  const liveColumns = new Map(live.columns.map((column) => [column.name, column.options]));
  const align = (column: PhysicalColumn): PhysicalColumn =>
    column.options && staysAlike && liveColumns.has(column.name)
      ? { ...column, options: asReported(column.options, liveColumns.get(column.name), inherited) }
      : column;
  return { ...wanted, options, columns: wanted.columns.map(align) };
}

/** Where the session cannot turn it off, the server would make these columns overwrite themselves on every update. */
function timestampFindings({ columns }: PhysicalTable, live: PhysicalTable | undefined): Finding[] {
  const isAsLive = ({ id, ...column }: PhysicalColumn): boolean =>
    !!live?.columns.some((one) => deepEqual(one, column));
  return columns
    .filter((column) => column.type.startsWith('timestamp') && column.notNull && !column.default && !isAsLive(column))
    .map(({ id, name }) => ({
      code: 'unsupported-feature',
      severity: 'error',
      itemId: id,
      text: m.implicitTimestamp(name),
    }));
}

export function normalize(
  wanted: PhysicalTable,
  live: PhysicalTable | undefined,
  server: ServerVersion,
): { table: PhysicalTable; findings: Finding[] } {
  const features = featuresOf(server);
  const findings = server.traits?.timestampDefaults === 'implicit' ? timestampFindings(wanted, live) : [];
  let table = live ? alignOptions(wanted, live, features) : wanted;
  if (!features.checks && table.checks.length > 0) {
    findings.push({
      code: 'unsupported-feature',
      severity: 'warning',
      text: m.checksIgnored(table.name, server.version),
    });
    table = { ...table, checks: [] };
  }
  if (!features.descendingIndexes) {
    table = {
      ...table,
      indexes: table.indexes.map((index) => ({ ...index, parts: index.parts.map(({ descending, ...part }) => part) })),
    };
  }
  for (const { id, name } of features.expressionIndexes
    ? []
    : table.indexes.filter(({ parts }) => parts.some((part) => part.expression))) {
    findings.push({
      code: 'unsupported-feature',
      severity: 'error',
      itemId: id,
      text: m.noExpressionIndex(name, `${server.product} ${server.version}`),
    });
  }
  for (const column of features.expressionDefaults ? [] : table.columns) {
    if (!dialects.mysql.defaultSql(column)?.startsWith('(')) continue;
    findings.push({
      code: 'unsupported-feature',
      severity: 'error',
      itemId: column.id,
      text: m.noExpressionDefault(column.name, server.version),
    });
  }
  return { table, findings };
}
