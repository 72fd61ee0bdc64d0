import { FormworkError } from '#shared/errors.ts';
import type { Id } from '#shared/model/id.ts';
import { runKinds, type RunKind } from '#shared/run/record.ts';
import type { Project } from '../project/project.ts';
import type { Handlers } from '../service/handlers.ts';
import { m } from './messages.ts';
import { RunStore } from './run-store.ts';
import { runners } from './runners.ts';

function findSubject(project: Project, wanted: string): { kind: RunKind; id: Id } {
  const all = runKinds.flatMap((kind) => project.documents.all(kind).map(({ id, name }) => ({ kind, id, name })));
  const exact = all.filter(({ id, name }) => id === wanted || name === wanted);
  const found = exact.length > 0 ? exact : all.filter(({ name }) => name.toLowerCase() === wanted.trim().toLowerCase());
  const [only, another] = found;
  if (!only)
    throw new FormworkError(
      'nothing-to-run',
      m.nothingToRun(
        wanted,
        all.map(({ name }) => name),
      ),
    );
  if (another)
    throw new FormworkError(
      'ambiguous',
      m.ambiguous(
        wanted,
        found.map(({ id }) => id),
      ),
    );
  return only;
}

export const handlers: Handlers<'runs'> = {
  async start({ name, ...settings }, context) {
    const { kind, id } = findSubject(context.project, name);
    const run = await runners[kind]?.();
    if (!run) throw new FormworkError('nothing-to-run', m.nothingToRun(name, []));
    return run(id, settings, context);
  },
  history: ({ subjectId, limit }, { project }) => new RunStore(project).history(subjectId, limit),
  record({ id }, { project }) {
    const record = new RunStore(project).record(id);
    if (!record) throw new FormworkError('no-record', m.noRecord(id));
    return record;
  },
};
