import { publishApi } from '#shared/api/publish.ts';
import type { CopyCounts } from '#shared/copy/fields.ts';
import { dialects } from '#shared/dialects/registry.ts';
import { errorData, FormworkError } from '#shared/errors.ts';
import type { JobNode } from '#shared/job/job.ts';
import type { LogLine } from '#shared/plan/record.ts';
import { substituteSql } from '#shared/run/parameters.ts';
import { readScript } from '../connections/script.ts';
import { withSession } from '../engines/target.ts';
import { m } from './messages.ts';
import { filled, placeOf, type Scope } from './scope.ts';

export function runSql(entry: JobNode<'sql'>, scope: Scope): Promise<void> {
  const { signal, values } = scope;
  return withSession(placeOf(entry, scope), { signal }, async (session) => {
    const dialect = dialects[session.server.dialect];
    const script = entry.verbatim ? entry.sql : substituteSql(entry.sql, values, dialect);
    const statements = entry.oneStatement ? [{ sql: script, line: 1 }] : readScript(script, dialect.lexis);
    for (const [done, { sql, line }] of statements.entries()) {
      await session.execute(sql, { signal }).catch((error: unknown) => {
        const { code, text, detail } = errorData(error);
        throw signal.aborted ? error : new FormworkError(code, m.statementFailed(line, done, text), detail);
      });
    }
  });
}

/** Makes only the changes that need no confirmation. */
export async function runPublish(entry: JobNode<'publish'>, jobName: string, scope: Scope): Promise<void> {
  const { project, environment, signal, log } = scope;
  const { publish } = await import('../publish/publisher.ts');
  const place = placeOf(entry, scope);
  const { tableIds } = entry;
  const request = publishApi.run.input.parse({ target: place.label, tableIds, environment, description: jobName });
  const result = await publish(project, request, { signal, progress: () => {} }, place);
  if ('record' in result && result.record.error) throw FormworkError.from(result.record.error);
  if (result.status !== 'succeeded') {
    const reason = result.plan.findings.find(({ severity }) => severity === 'error')?.text;
    throw new FormworkError('not-published', m.publishNeedsYou(place.label, reason));
  }
  log(m.published(place.label, result.plan.statements.length));
}

/** The mapping keeps a record of its own too. */
export async function runMappingEntry(entry: JobNode<'mapping'>, scope: Scope): Promise<CopyCounts | undefined> {
  const { project, environment, signal, values, log } = scope;
  const { runMapping } = await import('../mappings/runner.ts');
  const parameters = { ...values, ...filled(entry.parameters, values) };
  function progress({ line }: { line?: LogLine }): void {
    if (line) log(line.text, line);
  }
  const record = await runMapping(entry.mappingId ?? '', { parameters, environment }, { project, signal, progress });
  if (record.error) throw FormworkError.from(record.error);
  return record.counts;
}
