import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { ParsedUrl } from '#shared/engines/url.ts';
import type {
  Login,
  PasswordSource,
  PulledTable,
  PullRequest,
  RowSet,
  StatementResult,
} from '#shared/api/connections.ts';
import { hostAndPort, targetUrl } from '#shared/engines/address.ts';
import { FormworkError } from '#shared/errors.ts';
import type { Connection, Environment } from '#shared/model/connection.ts';
import { newId } from '#shared/model/id.ts';
import { qualifiedName } from '#shared/model/table.ts';
import { countOf, grouped } from '#shared/text.ts';
import { m } from '../../connections/messages.ts';
import { findConnection, readTargetUrl } from '../../engines/target.ts';
import { csvLine } from '../../jobs/csv-line.ts';
import { readText } from './input.ts';
import type { Project } from '../../project/project.ts';
import { alignColumns, print, withProject, type CommonOptions } from './command.ts';

interface PlaceOptions extends CommonOptions {
  env?: Environment;
}

interface AddOptions extends CommonOptions {
  url?: string;
  dev?: string;
  passwordEnv?: string;
  devPasswordEnv?: string;
  passwordStdin?: boolean;
  replace?: boolean;
}

export async function add(
  path: string,
  name: string,
  given: string | undefined,
  options: AddOptions,
  command: Command,
): Promise<void> {
  const prod = readTargetUrl(given ?? options.url ?? command.error('error: missing the URL of the connection'));
  const dev = options.dev ? readTargetUrl(options.dev) : undefined;
  if (dev && dev.engine !== prod.engine) throw new FormworkError('bad-connection', m.enginesDiffer);
  const typed = options.passwordStdin ? (await text(process.stdin)).replace(/\r?\n$/, '') : undefined;
  const login = ({ password = typed, securityToken }: ParsedUrl): Partial<Login> => ({
    password,
    securityToken,
    allowVariable: true,
  });
  const devVariable = options.devPasswordEnv ?? (dev?.password ? undefined : options.passwordEnv);

  await withProject(path, async ({ api, project }) => {
    const replaced = project.documents.all('connection').find((other) => options.replace && other.name === name);
    const connection: Connection = {
      id: replaced?.id ?? newId(),
      name,
      engine: prod.engine,
      prod: { ...prod.target, passwordVariable: options.passwordEnv },
      dev: dev && { ...dev.target, passwordVariable: devVariable },
    };
    const logins = { prod: login(prod), ...(dev && { dev: login(dev) }) };
    const sources = await api.connections.save({ connection, logins });
    if (Object.values(sources).includes('run')) process.stderr.write(`${m.noKeychain.en}\n`);
    print(options, { name, engine: connection.engine }, () => [`Saved connection ${name}.`]);
  });
}

export function list(path: string, options: CommonOptions): Promise<void> {
  return withProject(path, async ({ api, project }) => {
    const rows = [];
    const lines: string[][] = [];
    for (const connection of project.documents.all('connection')) {
      const { name, engine } = connection;
      const sources = await api.connections.passwordSources({ connection });
      const [prod, dev] = (['prod', 'dev'] as const).map((environment) => {
        const target = connection[environment];
        if (!target) return null;
        const { passwordVariable: variable, tls = false } = target;
        const url = targetUrl(engine, target);
        lines.push([name, environment, url, tls ? 'TLS' : '', describeSource(sources[environment], variable)]);
        return { url, tls, passwordSource: sources[environment], passwordVariable: variable ?? null };
      });
      rows.push({ name, engine, prod, dev });
    }
    print(options, rows, () => (lines.length > 0 ? alignColumns(lines) : ['No connections but the built-in sandbox.']));
  });
}

function describeSource(source: PasswordSource | undefined, variable: string | undefined): string {
  if (variable) return `password from $${variable}${source === 'unapproved' ? ', not yet trusted' : ''}`;
  return source === 'keychain' ? 'password in the keychain' : 'no saved password';
}

export function test(path: string, target: string, options: PlaceOptions): Promise<void> {
  return withProject(path, async ({ api, signal }) => {
    const result = await api.connections.test({ target, environment: options.env }, { signal });
    print(options, result, () => [`Connected to ${result.product} ${result.version} in ${result.milliseconds} ms.`]);
  });
}

export function trust(path: string, name: string, options: CommonOptions): Promise<void> {
  return withProject(path, async ({ api, project }) => {
    const connection = findConnection(project, name);
    const allowed = [connection.prod, connection.dev].flatMap((target) =>
      target?.passwordVariable ? { variable: target.passwordVariable, host: hostAndPort(target) } : [],
    );
    await api.connections.save({ connection, logins: { prod: { allowVariable: true }, dev: { allowVariable: true } } });
    print(options, allowed, () =>
      allowed.length > 0
        ? allowed.map(({ variable, host }) => `$${variable} may be sent to ${host}.`)
        : [`${connection.name} reads no environment variable.`],
    );
  });
}

export function remove(path: string, name: string, options: CommonOptions): Promise<void> {
  return withProject(path, async ({ api, project }) => {
    const connection = findConnection(project, name);
    await api.connections.remove({ id: connection.id });
    print(options, { name: connection.name }, () => [`Removed connection ${connection.name}.`]);
  });
}

interface PullOptions extends PlaceOptions, Pick<PullRequest, 'kind'> {
  from: string;
  table?: string[];
  schema?: string[];
  prefer?: 'mine' | 'theirs';
  dryRun?: boolean;
}

const outcomeWords: Record<PulledTable['outcome'], string> = {
  added: 'added',
  updated: 'updated',
  unchanged: 'unchanged',
  ahead: 'kept with unpublished edits',
  conflict: 'not pulled, because the model has its own changes',
  overwritten: 'overwritten',
};

function pullLines(tables: PulledTable[]): string[] {
  const counts = [...Map.groupBy(tables, (table) => outcomeWords[table.outcome])];
  return [
    ...tables
      .filter(({ outcome }) => outcome !== 'added' && outcome !== 'unchanged')
      .flatMap((table) => [
        `${qualifiedName(table)}: ${outcomeWords[table.outcome]}`,
        ...(table.outcome === 'ahead' ? [] : table.differences.map((difference) => `  ${difference.en}`)),
      ]),
    `Read ${countOf(tables.length, 'table')}${counts.map(([word, group], index) => `${index ? ';' : ':'} ${grouped(group.length)} ${word}`).join('')}.`,
  ];
}

export async function pull(path: string, options: PullOptions): Promise<void> {
  const { from: target, env: environment, table: patterns, kind, prefer, dryRun: preview } = options;
  const scopes = options.schema?.map((schema) => ({ schema }));
  const overwrite = prefer === 'theirs' ? 'all' : [];
  const { tables, findings } = await withProject(
    path,
    ({ api, signal }) =>
      api.connections.pull({ target, environment, scopes, patterns, kind, overwrite, preview }, { signal }),
    { create: true },
  );
  for (const { severity, text } of findings) process.stderr.write(`${severity}: ${text.en}\n`);
  const listed = tables.map(({ schema, name, outcome, differences }) => ({
    schema: schema ?? null,
    name,
    outcome,
    differences: differences.map(({ en }) => en),
  }));
  print(options, { tables: listed }, () => [...pullLines(tables), ...(preview ? ['Nothing was changed.'] : [])]);
  const conflicts = tables.filter(({ outcome }) => outcome === 'conflict').length;
  if (conflicts > 0 && !prefer && !preview) throw new FormworkError('pull-conflict', m.conflictsLeft(conflicts));
}

interface SqlOptions extends PlaceOptions {
  to: string;
  file?: string;
  csv?: boolean;
  raw?: boolean;
  encoding: string;
  maxRows: string;
}

function resultLines({ columns, rows, affectedRows }: RowSet, { csv, raw }: SqlOptions): string[] {
  if (csv) return columns.length > 0 ? [columns, ...rows].map((row) => csvLine(row, ',', () => !raw)) : [];
  if (columns.length === 0) return [affectedRows ? `${countOf(affectedRows, 'row')} affected.` : 'Done.'];
  const cells = rows.map((row) => row.map((cell) => cell ?? 'NULL'));
  return [...alignColumns([columns, ...cells]), `(${countOf(rows.length, 'row')})`];
}

export async function sql(
  path: string,
  given: string | undefined,
  options: SqlOptions,
  command: Command,
): Promise<void> {
  const maxRows = Number(options.maxRows);
  if (!Number.isInteger(maxRows) || maxRows < 1 || maxRows > 1e6)
    command.error('error: --max-rows is from 1 to 1000000');
  if (given && options.file) command.error('error: give the statements or --file, not both');
  const script = given ?? (await readText(options.file ?? '-', options.encoding));
  const results = await withProject(path, ({ api, project, signal }) => {
    const environment = options.env ?? defaultEnvironment(project);
    const onProgress = ({ result }: StatementResult): void => {
      if (result && !options.json) print(options, result, () => resultLines(result, options));
    };
    return api.connections.runSql({ target: options.to, environment, sql: script, maxRows }, { signal, onProgress });
  });
  const done = results.flatMap(({ result }) => result ?? []);
  print(options, done, () => []);
  const { error, line = 0 } = results.at(-1) ?? {};
  if (error) throw new FormworkError(error.code, m.atLine(line, error.text), error.detail);
  if (done.some(({ truncated }) => truncated)) throw new FormworkError('too-many-rows', m.rowsCut(maxRows));
}

/** As for a publish, so that a script does not reach production unless it says so. */
function defaultEnvironment(project: Project): Environment {
  return project.documents.all('workspace').some(({ mode }) => mode === 'dev-prod') ? 'dev' : 'prod';
}
