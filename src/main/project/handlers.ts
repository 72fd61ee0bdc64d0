import { prettifyError } from 'zod';
import type { Reverted } from '#shared/api/project.ts';
import type { DocumentChange } from '#shared/documents/change.ts';
import type { AnyDocument, Collection } from '#shared/documents/collections.ts';
import { documentSchemas } from '#shared/documents/schemas.ts';
import { FormworkError } from '#shared/errors.ts';
import type { Handlers } from '../service/handlers.ts';
import { m } from './messages.ts';
import type { Project } from './project.ts';
import type { Stack } from './undo-log.ts';

function validate(collection: Collection, document: AnyDocument): void {
  const { error } = documentSchemas[collection].safeParse(document);
  if (error) throw new FormworkError('invalid-edit', m.invalid(document.name), prettifyError(error));
}

function keepingWorkspacesWhole(project: Project, changes: DocumentChange[], apply: () => void): void {
  const { documents } = project;
  const removed = changes.flatMap((change) =>
    change.action === 'remove' && change.collection === 'workspace'
      ? (documents.get('workspace', change.id) ?? [])
      : [],
  );
  apply();
  for (const { id, name } of removed) {
    if (documents.count('workspace') === 0) throw new FormworkError('last-workspace', m.lastWorkspace);
    if (documents.summaries('table').some((table) => table.workspaceId === id)) {
      throw new FormworkError('workspace-in-use', m.workspaceInUse(name));
    }
  }
}

function revert(project: Project, stack: Stack): Reverted | undefined {
  const step = project.revert(stack);
  if (!step) return undefined;
  const documents = step.changes.map((change) => ({
    collection: change.collection,
    id: change.action === 'put' ? change.document.id : change.id,
  }));
  return { label: step.label, documents };
}

export const handlers: Handlers<'project'> = {
  load: ({ collection, ids }, { project }) =>
    project.read(() => ids.flatMap((id) => project.documents.get(collection, id) ?? [])),
  edit: ({ label, changes, mergeKey }, { project }) =>
    project.write(() =>
      keepingWorkspacesWhole(project, changes, () => project.edit(label, changes, { mergeKey, validate })),
    ),
  undo: (_, { project }) => revert(project, 'undo'),
  redo: (_, { project }) => revert(project, 'redo'),
  referrers: ({ tableIds }, { project }) => [...new Set(tableIds.flatMap((id) => project.index.referrers(id)))],
  search: ({ query, limit }, { project }) => project.index.search(query, limit),
  async check(_, { project }) {
    const { checkProject } = await import('../planning/check.ts');
    const hasTasks = project.documents.count('job') + project.documents.count('mapping') > 0;
    const tasks = hasTasks ? await import('../runs/check.ts') : undefined;
    return project.read(() => [...checkProject(project), ...(tasks?.checkTasks(project) ?? [])]);
  },
};
