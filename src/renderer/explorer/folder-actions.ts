import { put, remove } from '#shared/documents/change.ts';
import { FormworkError } from '#shared/errors.ts';
import { newId, type Id } from '#shared/model/id.ts';
import type { Folder, Workspace } from '#shared/model/workspace.ts';
import { documents, project, t } from '../state/index.ts';
import { askText, openDialog, toast } from '../ui/index.ts';
import { explorer, grouping } from './tree-state.svelte.ts';
import { m } from './messages.ts';
import { folderChain, setFields } from './places.ts';
import { refuseNameClash } from './table-actions.ts';
import type { Location } from './rows.ts';

function hasTwin({ id, workspaceId, parentId, name }: Folder): boolean {
  return project.folders.some(
    (other) =>
      other.id !== id &&
      other.workspaceId === workspaceId &&
      other.parentId === parentId &&
      other.name.toLowerCase() === name.toLowerCase(),
  );
}

function askFolderName(folder: Folder, title: string, submitLabel: string): Promise<string | undefined> {
  const validate = (name: string): string | undefined =>
    hasTwin({ ...folder, name }) ? t(m.folderTaken(name)) : undefined;
  return askText({ title, label: t(m.name), submitLabel, value: folder.name, validate });
}

export async function newFolder({ workspaceId, folderId }: Location): Promise<void> {
  const folder = { id: newId(), workspaceId, parentId: folderId, name: '' };
  const name = await askFolderName(folder, t(m.newFolder), t(m.create));
  if (!name || !(await documents.edit(m.created(name), [put('folder', { ...folder, name })]))) return;
  grouping.current = 'folder';
  explorer.clearFilter();
  explorer.setOpen(
    [{ key: `workspace/${workspaceId}` }, ...folderChain(folder.id).map(({ id }) => ({ key: `folder/${id}` }))],
    true,
  );
  explorer.follow(`folder/${folder.id}`);
}

export async function renameFolder(folder: Folder): Promise<void> {
  const name = await askFolderName(folder, t(m.renaming(folder.name)), t(m.rename));
  if (name) await documents.edit(m.renaming(folder.name), [setFields('folder', folder.id, { name })]);
}

/** What it holds moves up a level. */
export async function deleteFolder({ id, name, parentId }: Folder): Promise<void> {
  const lifted = [
    ...project.folders
      .filter((child) => child.parentId === id)
      .map((child) => setFields('folder', child.id, { parentId })),
    ...project.tables
      .filter((table) => table.folderId === id)
      .map((table) => setFields('table', table.id, { folderId: parentId })),
  ];
  const deleted = await documents.edit(m.deleting([name]), [...lifted, remove('folder', id)]);
  if (deleted && lifted.length > 0) toast(t(m.folderRemoved(name)), { topic: 'history' });
}

export function isWithin(folderId: Id | undefined, outer: Folder): boolean {
  return folderChain(folderId).some(({ id }) => id === outer.id);
}

export async function moveFolder(folder: Folder, { workspaceId, folderId: parentId }: Location): Promise<void> {
  if (hasTwin({ ...folder, workspaceId, parentId })) throw new FormworkError('name-taken', m.folderTaken(folder.name));
  const followers = workspaceId === folder.workspaceId ? [] : project.folders.filter(({ id }) => isWithin(id, folder));
  const followerIds = new Set<Id | undefined>(followers.map(({ id }) => id));
  const tables = project.tables.filter((table) => followerIds.has(table.folderId));
  refuseNameClash(tables, workspaceId);
  await documents.edit(m.moving([folder.name]), [
    setFields('folder', folder.id, { parentId }),
    ...followers.map(({ id }) => setFields('folder', id, { workspaceId })),
    ...tables.map(({ id }) => setFields('table', id, { workspaceId })),
  ]);
}

export async function askToMoveFolder(folder: Folder): Promise<void> {
  const { default: MoveDialog } = await import('./MoveDialog.svelte');
  await openDialog(MoveDialog, {
    title: t(m.moving([folder.name])),
    allows: ({ folderId }) => !isWithin(folderId, folder),
    move: (location) => moveFolder(folder, location),
  });
}

export async function editWorkspace(workspace?: Workspace): Promise<void> {
  await openDialog((await import('./WorkspaceDialog.svelte')).default, { workspace });
}

/** The backend refuses while it has tables. */
export async function deleteWorkspace({ id, name }: Workspace): Promise<void> {
  const folders = project.folders.filter((folder) => folder.workspaceId === id);
  await documents.edit(m.deleting([name]), [
    ...folders.map((folder) => remove('folder', folder.id)),
    remove('workspace', id),
  ]);
}
