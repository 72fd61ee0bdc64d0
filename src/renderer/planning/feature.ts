import Grid from '@lucide/svelte/icons/grid-3x3';
import Layers from '@lucide/svelte/icons/layers';
import Sigma from '@lucide/svelte/icons/sigma';
import { selection, t, tabs, type Feature } from '../state/index.ts';
import type * as Actions from './actions.ts';
import { m, titles } from './messages.ts';

const actions = (): Promise<typeof Actions> => import('./actions.ts');

export default {
  sections: [
    { id: 'planning', title: m.planning, icon: Layers, order: 35, component: () => import('./PlanningSection.svelte') },
  ],
  editors: [
    {
      kind: 'planning',
      icon: Layers,
      title: (id) => (Object.hasOwn(titles, id) ? t(titles[id as keyof typeof titles]) : undefined),
      component: () => import('./DefinitionsEditor.svelte'),
    },
    { kind: 'bus-matrix', icon: Grid, title: () => t(m.busMatrix), component: () => import('./BusMatrix.svelte') },
  ],
  commands: [
    {
      id: 'planning.aggregate',
      label: m.newAggregateCommand,
      icon: Sigma,
      menu: 'model',
      order: 60,
      run: async () => (await actions()).aggregate(),
    },
    { id: 'planning.derive', label: m.deriveCommand, order: 61, run: async () => (await actions()).derive() },
    { id: 'planning.lookup', label: m.newLookupCommand, order: 62, run: async () => (await actions()).newLookup() },
    {
      id: 'planning.matrix',
      label: m.busMatrix,
      icon: Grid,
      menu: 'model',
      order: 63,
      run: () => tabs.open({ kind: 'bus-matrix', id: 'all' }),
    },
    {
      id: 'planning.place',
      label: m.placeCommand,
      icon: Layers,
      order: 64,
      enabled: () => selection.tableIds.length > 0,
      run: async () => (await actions()).place(selection.tableIds),
    },
  ],
  tableMenu: [{ command: 'planning.place', order: 90 }],
} satisfies Feature;
