import { offlineKinds } from '#shared/model/table.ts';
import { layout, project, tabs, type Feature, type Tab } from '../state/index.ts';
import { shortcuts } from './grid/shortcuts.ts';
import { m } from './messages.ts';

const hasGrid = (tab: Tab): boolean => tab.kind === 'table' && project.table(tab.id)?.kind !== 'mirror';

export default {
  editors: [
    { kind: 'table', tableKinds: [...offlineKinds, 'streaming'], component: () => import('./TableEditor.svelte') },
  ],
  commands: [
    {
      id: 'table.columnDetails',
      label: m.columnDetails,
      shortcut: 'F4',
      enabled: () => tabs.active !== undefined && hasGrid(tabs.active),
      run: () => layout.togglePanel('column'),
    },
  ],
  keyGuides: [
    {
      title: m.columns,
      keys: [
        { label: m.editCell, shortcut: ['Enter', 'F2'] },
        { label: m.selectRow, shortcut: 'Shift+Space' },
        { label: m.insertAbove, shortcut: shortcuts.insert },
        { label: m.duplicate, shortcut: shortcuts.duplicate },
        { label: m.moveUp, shortcut: shortcuts.moveUp },
        { label: m.moveDown, shortcut: shortcuts.moveDown },
        { label: m.deleteSelected, shortcut: shortcuts.delete },
      ],
    },
  ],
  panels: [
    {
      id: 'ddl',
      place: 'dock',
      title: m.ddl,
      order: 10,
      appliesTo: hasGrid,
      component: () => import('./DdlPanel.svelte'),
    },
    {
      id: 'column',
      place: 'inspector',
      title: m.column,
      onRequest: true,
      order: 10,
      appliesTo: hasGrid,
      component: () => import('./column/ColumnPanel.svelte'),
    },
  ],
} satisfies Feature;
