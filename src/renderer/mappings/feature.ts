import Eye from '@lucide/svelte/icons/eye';
import Link from '@lucide/svelte/icons/link-2';
import Play from '@lucide/svelte/icons/play';
import { project, tabs, type Feature } from '../state/index.ts';
import { m } from './messages.ts';
import { openEditors } from './open-editors.ts';

const active = (): ReturnType<typeof openEditors.get> => openEditors.get(tabs.active?.id ?? '');

export default {
  sections: [
    { id: 'mappings', title: m.mappings, icon: Link, order: 30, component: () => import('./MappingList.svelte') },
  ],
  editors: [
    {
      kind: 'mapping',
      icon: Link,
      keepAlive: true,
      title: (id) => project.summary('mapping', id)?.name,
      component: () => import('./MappingTab.svelte'),
    },
  ],
  commands: [
    {
      id: 'mapping.new',
      menu: 'model',
      label: m.newMapping,
      icon: Link,
      run: async () => (await import('./library.ts')).createMapping(),
    },
    {
      id: 'mapping.preview',
      label: m.previewCommand,
      icon: Eye,
      enabled: () => Boolean(active()?.draft?.to),
      run: () => active()?.preview(),
    },
    {
      id: 'mapping.run',
      label: m.runCommand,
      icon: Play,
      enabled: () => Boolean(active()?.canRun),
      run: () => active()?.run(),
    },
  ],
} satisfies Feature;
