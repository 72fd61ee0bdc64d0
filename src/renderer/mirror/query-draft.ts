import { typedName } from '#shared/mirror/expression.ts';
import type { Id } from '#shared/model/id.ts';
import { project, remembered } from '../state/index.ts';

/** The query tool's text, which is kept with the user's settings and not in the project. */
export const queryDraft = remembered('mirror.query', '');

const opening = 'SELECT *\nFROM ';

/** Suggests a first query, unless the user has written one. */
export function startQuery(mirrorId: Id | undefined): void {
  const mirror = project.table(mirrorId) ?? project.tables.find(({ kind }) => kind === 'mirror');
  const rest = queryDraft.current.replace(opening, '').trim();
  if (mirror && !/\s/.test(rest)) queryDraft.current = opening + typedName(mirror.name);
}
