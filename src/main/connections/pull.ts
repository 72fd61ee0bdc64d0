import { hash } from 'node:crypto';
import type { PullRequest, PullResult } from '#shared/api/connections.ts';
import type { Dialect } from '#shared/dialects/dialect.ts';
import { dialects } from '#shared/dialects/registry.ts';
import { changedId, isRealChange } from '#shared/documents/change.ts';
import { toDocumentChanges } from '#shared/formats/absorb.ts';
import type { Id } from '#shared/model/id.ts';
import type { Table } from '#shared/model/table.ts';
import type { Baseline } from '#shared/plan/baseline.ts';
import { baselineOf } from '#shared/plan/identify.ts';
import { resolveTarget, withSession } from '../engines/target.ts';
import { BaselineStore } from '../publish/baseline-store.ts';
import { putUndoably } from '../publish/baseline-undo.ts';
import { Placement } from '../publish/placement.ts';
import type { Context } from '../service/handlers.ts';
import { m } from './messages.ts';
import { PullComparison, type PullEffects } from './pull-comparison.ts';
import { readLiveTables } from './read-live.ts';

function baselinesOf(agreed: PullEffects['agreed'], placement: Placement, dialect: Dialect): [Id, Baseline][] {
  for (const { table, live } of agreed) placement.published.set(table.id, live);
  return agreed.flatMap(({ table, live }): [Id, Baseline][] => {
    const asked = dialect.realize(table, { ...placement, type: live.type }).table;
    // The schema map sends this table elsewhere. With a baseline, the next publish would move the one just read.
    return asked.schema === live.schema ? [[table.id, baselineOf(asked, live)]] : [];
  });
}

export async function pull(request: PullRequest, { project, signal, progress }: Context): Promise<PullResult> {
  const target = resolveTarget(project, request.target, request.environment);
  progress({ text: m.reading(target.label) });
  const { server, live } = await withSession(target, { signal }, async (session) => ({
    server: session.server,
    live: await readLiveTables(session, target, request, { signal }),
  }));
  signal.throwIfAborted();
  progress({ text: m.comparing });

  const store = new BaselineStore(project, target.key);
  const dialect = dialects[server.dialect];
  const placementOf = (tables: Table[]): Placement => new Placement(project, target.target, server, store, tables);
  return project[request.preview ? 'read' : 'write'](() => {
    const wantsDigest = request.preview || request.digest !== undefined;
    const digest = wantsDigest ? hash('sha256', JSON.stringify([project.revision, live])) : undefined;
    const isStale = request.digest !== undefined && request.digest !== digest;
    const model = project.documents.all('table');
    const { tables, changes, agreed, findings } = new PullComparison(live, {
      ...request,
      // Given up on seeing a preview, so not once that preview is out of date.
      overwrite: isStale ? [] : request.overwrite,
      model,
      definitions: project.documents.all('definition'),
      placement: placementOf(model),
      workspaceId: request.workspaceId ?? project.documents.all('workspace')[0]?.id ?? '',
      baselines: store,
      dialect,
      schemaMap: target.target.schemaMap,
      defaultSchema: server.defaultSchema,
    }).effects();
    const applied = !request.preview && !isStale;
    if (applied) {
      const edits = toDocumentChanges(changes);
      project.edit(m.pull(target.label), edits);
      const baselines = baselinesOf(agreed, placementOf(agreed.map(({ table }) => table)), dialect);
      const undo = putUndoably(project, target.key, baselines, new Set(edits.filter(isRealChange).map(changedId)));
      if (undo.tables.length > 0) project.undoLog.attach(undo);
      store.rememberServer(server);
    }
    return { digest, applied, tables, findings };
  });
}
