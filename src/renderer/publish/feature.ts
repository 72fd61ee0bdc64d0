import Rocket from '@lucide/svelte/icons/rocket';
import type { Id } from '#shared/model/id.ts';
import { documents, project, selection, type Feature } from '../state/index.ts';
import { openDialog } from '../ui/dialogs.svelte.ts';
import { m } from './messages.ts';

async function openPublishDialog(tableIds?: unknown): Promise<void> {
  const [{ default: PublishDialog }] = await Promise.all([import('./PublishDialog.svelte'), documents.settled()]);
  await openDialog(PublishDialog, { tableIds: (tableIds as Id[] | undefined) ?? selection.tableIds });
}

export default {
  commands: [
    {
      id: 'publish.open',
      label: m.publishCommand,
      icon: Rocket,
      shortcut: 'Mod+Shift+U',
      menu: 'model',
      enabled: () => project.tables.length > 0,
      run: openPublishDialog,
    },
    {
      id: 'publish.history',
      label: m.historyCommand,
      menu: 'model',
      run: async () => openDialog((await import('./HistoryDialog.svelte')).default, {}),
    },
  ],
  toolbar: [{ command: 'publish.open', order: 90, label: m.publish, primary: true }],
  tableMenu: [{ command: 'publish.open', order: 90 }],
  panels: [
    {
      id: 'records',
      place: 'inspector',
      title: m.records,
      order: 95,
      onRequest: true,
      appliesTo: ({ kind }) => kind === 'table',
      component: () => import('./RecordsPanel.svelte'),
    },
  ],
} satisfies Feature;
