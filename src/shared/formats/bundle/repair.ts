import { deepEqual } from 'fast-equals';
import type { AnyDocument } from '../../documents/collections.ts';
import { sides, type Pair } from '../../documents/merge-history.ts';
import { stampEdit, type Entry, type Stamp } from '../../documents/stamps.ts';
import { followRenames, withoutColumns, withPartitionsLast } from '../../model/column-edits.ts';
import type { Id } from '../../model/id.ts';
import type { ForeignKey, Table } from '../../model/table.ts';
import type { Folder } from '../../model/workspace.ts';
import type { Entries, Merged } from './merge-entries.ts';

/** One side may have written an expression while the other renamed a column that it names. */
function withBothSidesRenames(table: Table, versions: Table[]): Table {
  const names = new Set(table.columns.map(({ name }) => name.toLowerCase()));
  return versions.reduce((sofar, version) => {
    const columns = version.columns.filter(({ name }) => !names.has(name.toLowerCase()));
    return followRenames({ ...version, columns }, sofar);
  }, table);
}

/** Makes sound what two sound projects can merge into: keys on deleted columns, tables in deleted folders, folders inside each other. */
export function repair({ entries, removed }: Merged, before: Pair<Entries>, stamp: Stamp): void {
  const live = (id: Id | undefined): AnyDocument | undefined => entries.get(id ?? '')?.document;
  const workspaces = [...entries.values()].filter(({ collection }) => collection === 'workspace');
  const save = (entry: Entry, document: AnyDocument | undefined): void => {
    const history = stampEdit(entry, document, stamp);
    if (history) entries.set(entry.id, { ...entry, document, history });
  };
  const fallback =
    workspaces.find(({ document }) => document) ?? workspaces.find(({ id }) => before.mine.get(id)?.document);
  if (!fallback) return;
  if (!fallback.document) save(fallback, before.mine.get(fallback.id)?.document);

  function placed<Placed extends Table | Folder>(
    document: Placed,
    field: 'folderId' | 'parentId',
    fallbackId: Id,
  ): Placed {
    const workspaceId = live(document.workspaceId) ? document.workspaceId : fallbackId;
    const folderId = (document as Partial<Table & Folder>)[field];
    const path = new Set([document.id]);
    let folder = live(folderId) as Folder | undefined;
    const fits = !folderId || (folder && (live(folder.workspaceId) ? folder.workspaceId : fallbackId) === workspaceId);
    for (; folder && !path.has(folder.id); folder = live(folder.parentId) as Folder | undefined) path.add(folder.id);
    if (fits && folder?.id !== document.id)
      return workspaceId === document.workspaceId ? document : { ...document, workspaceId };
    return { ...document, workspaceId, [field]: undefined };
  }

  const isBroken = ({ tableId, referencedColumnIds }: ForeignKey): boolean =>
    [tableId, ...referencedColumnIds].some((id) => removed.get(tableId)?.has(id));

  function sound(merged: Table): Table {
    let table = merged;
    const versions = sides.flatMap((side) => (before[side].get(table.id)?.document as Table | undefined) ?? []);
    if (versions.length === 2 && !versions.some((version) => deepEqual(version, merged))) {
      table = withPartitionsLast(withBothSidesRenames(table, versions));
    }
    const gone = removed.get(table.id);
    if (gone) table = withoutColumns(table, new Set(gone.keys()));
    return table.foreignKeys.some(isBroken)
      ? { ...table, foreignKeys: table.foreignKeys.filter((key) => !isBroken(key)) }
      : table;
  }

  const inOrder = [...entries.values()].sort((one, other) => (one.id < other.id ? -1 : 1));
  for (const entry of inOrder) {
    if (entry.collection === 'folder' && entry.document)
      save(entry, placed(entry.document as Folder, 'parentId', fallback.id));
    if (entry.collection === 'table' && entry.document)
      save(entry, placed(sound(entry.document as Table), 'folderId', fallback.id));
  }
}
