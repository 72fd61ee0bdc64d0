import { runCommand, selection } from '../state/index.ts';
import { matchesShortcut } from '../ui/index.ts';
import { isMac } from '../ui/shortcut.ts';
import { explorer } from './tree-state.svelte.ts';
import { deleteFolder, editWorkspace, renameFolder } from './folder-actions.ts';
import { folderOf, workspaceOf } from './row-menu.ts';
import { tableIdsWithin, type Row } from './rows.ts';

const steps: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 15,
  PageUp: -15,
  End: Infinity,
  Home: -Infinity,
};

function step(event: KeyboardEvent, by: number): void {
  const { rows, cursorIndex } = explorer;
  const row = rows[Math.max(0, Math.min(cursorIndex + by, rows.length - 1))];
  if (!row) return;
  if (event.shiftKey) explorer.extendTo(row);
  else if (event.ctrlKey || event.metaKey) explorer.cursor = row.key;
  else explorer.select(row);
}

function goOut(row: Row): void {
  const parent = explorer.rows.find(({ group }) => group === row.parent);
  if (row.group && row.open) explorer.setOpen([row.group], false);
  else if (parent) explorer.select(parent);
}

function rowAction(event: KeyboardEvent, row: Row): (() => unknown) | undefined {
  const folder = folderOf(row.group);
  const workspace = workspaceOf(row.group);
  const onTable = (command: string) => () => {
    if (!selection.tableIds.includes(row.key)) explorer.select(row);
    return runCommand(command);
  };
  const remove = row.table ? onTable('table.delete') : () => folder && deleteFolder(folder);
  const actions: Record<string, () => unknown> = {
    Enter: () => explorer.activate(row),
    ' ': () => explorer.toggle(row),
    ArrowLeft: () => goOut(row),
    ArrowRight: () => row.group && (row.open ? step(event, 1) : explorer.setOpen([row.group], true)),
    F2: row.table
      ? onTable('table.rename')
      : () => (folder ? renameFolder(folder) : workspace && editWorkspace(workspace)),
    Delete: remove,
    ...(isMac && { Backspace: remove }),
  };
  if (row.table && matchesShortcut(event, 'Mod+C')) return onTable('table.copyName');
  if (row.table && matchesShortcut(event, 'Mod+D')) return onTable('table.duplicate');
  return event.altKey || event.ctrlKey ? undefined : actions[event.key];
}

/** What a key does in the tree, if anything. */
export function treeAction(event: KeyboardEvent): (() => unknown) | undefined {
  const by = steps[event.key];
  if (by && !event.altKey) return () => step(event, by);
  if (matchesShortcut(event, 'Mod+A')) return () => selection.pick(tableIdsWithin(explorer.root));
  const row = explorer.rows[explorer.cursorIndex];
  const action = row && rowAction(event, row);
  const typesLetter = /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (action || !typesLetter) return action;
  return () => {
    explorer.query = event.key;
    explorer.focusRequest = 'filter';
  };
}
