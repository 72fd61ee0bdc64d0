import { update, type DocumentChange } from '#shared/documents/change.ts';
import { applyPatch } from '#shared/documents/patch.ts';
import { withNewNames } from '#shared/lineage/follow-renames.ts';
import { tableNameResolver } from '#shared/lineage/table-names.ts';
import type { Id } from '#shared/model/id.ts';
import type { Table } from '#shared/model/table.ts';
import type { Project } from './project.ts';

function isName([field, , detail]: string[]): boolean {
  return field === 'name' || field === 'schema' || (field === 'columns' && detail === 'name');
}

/** Defining queries spell names, so an edit that renames must rewrite them. `inverse` is what takes that edit back. */
export function queriesFollowingRenames(project: Project, inverse: DocumentChange[]): DocumentChange[] {
  const patches = inverse.flatMap((change) =>
    change.action === 'patch' && change.collection === 'table' ? change : [],
  );
  const findNew = project.tableFinder();
  const old = new Map<Id, Table>();
  for (const { id, patch } of patches) {
    const table = patch.some(({ path }) => isName(path)) ? (old.get(id) ?? findNew(id)) : undefined;
    if (table) old.set(id, applyPatch(table, patch));
  }
  const readers = new Set([...old.values()].flatMap(({ name }) => project.index.queriesMentioning(name)));
  // A query that came with the edit is already written for the new names.
  for (const change of inverse) {
    if (
      change.action === 'remove' ||
      (change.action === 'patch' && change.patch.some(({ path }) => path[0] === 'query'))
    ) {
      readers.delete(change.id);
    }
  }
  if (readers.size === 0) return [];

  const resolve = tableNameResolver(project.documents.summaries('table').map((table) => old.get(table.id) ?? table));
  return [...readers].flatMap((id) => {
    const reader = findNew(id);
    if (!reader?.query) return [];
    const findOld: Parameters<typeof withNewNames>[1] = (reference) => {
      const found = resolve(reference, old.get(id) ?? reader);
      return found && (old.get(found.id) ?? findNew(found.id));
    };
    return update('table', reader, {
      ...reader,
      query: { ...reader.query, sql: withNewNames(reader.query, findOld, findNew) },
    });
  });
}
