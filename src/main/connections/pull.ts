import type { PullRequest, PullResult } from '#shared/api/connections.ts';
import { resolveTarget, withSession } from '../engines/target.ts';
import type { Context } from '../service/handlers.ts';
import { m } from './messages.ts';
import { readLiveTables } from './read-live.ts';

export async function pull(request: PullRequest, { project, service, signal, progress }: Context): Promise<PullResult> {
  const target = resolveTarget(project, request.target, request.environment);
  progress({ text: m.reading(target.label) });
  const { server, live } = await withSession(target, { signal }, async (session) => ({
    server: session.server,
    live: await readLiveTables(session, target, request, { signal }),
  }));
  signal.throwIfAborted();
  progress({ text: m.comparing });
  const from = { key: target.key, label: target.label, target: target.target };
  return service.api.connections.takeLive({ request, from, server, live }, { signal });
}
