import { offlineKinds } from '#shared/model/table.ts';
import { project, type Feature, type Tab } from '../state/index.ts';
import { m } from './messages.ts';

const hasGrid = (tab: Tab): boolean => tab.kind === 'table' && project.table(tab.id)?.kind !== 'mirror';

export default {
  editors: [
    { kind: 'table', tableKinds: [...offlineKinds, 'streaming'], component: () => import('./TableEditor.svelte') },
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
      order: 10,
      appliesTo: hasGrid,
      component: () => import('./column/ColumnPanel.svelte'),
    },
  ],
} satisfies Feature;
