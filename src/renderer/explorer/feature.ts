import ClipboardCopy from '@lucide/svelte/icons/clipboard-copy';
import Copy from '@lucide/svelte/icons/copy';
import Crosshair from '@lucide/svelte/icons/crosshair';
import FolderInput from '@lucide/svelte/icons/folder-input';
import FolderPlus from '@lucide/svelte/icons/folder-plus';
import Layers from '@lucide/svelte/icons/layers';
import Pencil from '@lucide/svelte/icons/pencil';
import Plus from '@lucide/svelte/icons/plus';
import Settings from '@lucide/svelte/icons/settings';
import Table from '@lucide/svelte/icons/table-2';
import Trash from '@lucide/svelte/icons/trash-2';
import { desktop, layout, project, selection, tabs, type Feature } from '../state/index.ts';
import { explorer } from './tree-state.svelte.ts';
import { editWorkspace, newFolder } from './folder-actions.ts';
import { m } from './messages.ts';
import { askToMoveTables, copyNames, deleteTables, duplicateTables, newTable, renameTable } from './table-actions.ts';
import type { Group } from './rows.ts';

const someSelected = (): boolean => selection.tableIds.length > 0;

function focusExplorer(part: 'tree' | 'filter'): void {
  layout.showSection('model');
  if (part === 'tree' && tabs.activeTableId) explorer.reveal(tabs.activeTableId);
  explorer.focusRequest = part;
}

export default {
  sections: [{ id: 'model', title: m.model, icon: Table, order: 10, component: () => import('./Explorer.svelte') }],
  commands: [
    {
      id: 'table.new',
      order: -2,
      label: m.newTableCommand,
      icon: Plus,
      shortcut: desktop ? ['Mod+N', 'Alt+N'] : 'Alt+N',
      menu: 'model',
      run: (defaults?: Partial<Group['defaults']>) => newTable(defaults),
    },
    {
      id: 'folder.new',
      label: m.newFolderCommand,
      icon: FolderPlus,
      menu: 'model',
      run: () => newFolder({ workspaceId: explorer.defaults.workspaceId }),
    },
    {
      id: 'table.rename',
      label: m.renameTable,
      icon: Pencil,
      shortcut: 'F2',
      menu: 'model',
      enabled: () => selection.tableIds.length === 1,
      run: () => renameTable(selection.tableIds[0]),
    },
    {
      id: 'table.duplicate',
      label: m.duplicateTable,
      icon: Copy,
      menu: 'model',
      enabled: someSelected,
      run: () => duplicateTables(selection.tableIds),
    },
    {
      id: 'table.move',
      label: m.moveTable,
      icon: FolderInput,
      menu: 'model',
      enabled: someSelected,
      run: () => askToMoveTables(selection.tableIds),
    },
    {
      id: 'table.copyName',
      label: m.copyTableName,
      icon: ClipboardCopy,
      enabled: someSelected,
      run: () => copyNames(selection.tableIds),
    },
    {
      id: 'table.delete',
      label: m.deleteTable,
      icon: Trash,
      menu: 'model',
      enabled: someSelected,
      run: () => deleteTables(selection.tableIds),
    },
    { id: 'workspace.new', label: m.newWorkspaceCommand, icon: Layers, menu: 'model', run: () => editWorkspace() },
    {
      id: 'workspace.edit',
      label: m.workspaceSettingsCommand,
      icon: Settings,
      menu: 'model',
      run: () => editWorkspace(project.summary('workspace', explorer.defaults.workspaceId)),
    },
    {
      id: 'explorer.reveal',
      label: m.reveal,
      icon: Crosshair,
      shortcut: 'Mod+Shift+E',
      menu: 'view',
      run: () => focusExplorer('tree'),
    },
    {
      id: 'explorer.filter',
      label: m.findTable,
      shortcut: 'Mod+Shift+F',
      menu: 'view',
      run: () => focusExplorer('filter'),
    },
  ],
  keyGuides: [
    {
      title: m.sidebarKeys,
      keys: [
        { label: m.open, shortcut: 'Enter' },
        { label: m.keyFold, shortcut: ['ArrowLeft', 'ArrowRight'] },
        { label: m.keyExtend, shortcut: ['Shift+ArrowUp', 'Shift+ArrowDown'] },
        { label: m.keyToggle, shortcut: 'Space' },
        { label: m.keyAll, shortcut: 'Mod+A' },
        { label: m.copyName, shortcut: 'Mod+C' },
        { label: m.duplicate, shortcut: 'Mod+D' },
        { label: m.delete, shortcut: 'Delete' },
        { label: m.keyMenu, shortcut: 'Shift+F10' },
      ],
    },
  ],
} satisfies Feature;
