import Workflow from '@lucide/svelte/icons/workflow';
import { selection, t, type Feature } from '../state/index.ts';
import { m } from './messages.ts';
import { showLineage, type Focus } from './shown.ts';

export default {
  editors: [
    { kind: 'lineage', icon: Workflow, title: () => t(m.lineage), component: () => import('./LineageTab.svelte') },
  ],
  commands: [
    { id: 'lineage.overview', menu: 'view', label: m.showOverview, icon: Workflow, run: () => showLineage() },
    {
      id: 'lineage.open',
      label: m.showLineage,
      icon: Workflow,
      enabled: () => selection.tableIds.length === 1,
      run: (focus) => showLineage((focus ?? { tableId: selection.tableIds[0] }) as Focus),
    },
  ],
  tableMenu: [{ command: 'lineage.open', order: 61 }],
} satisfies Feature;
