<script lang="ts">
  import Network from '@lucide/svelte/icons/network';
  import Plus from '@lucide/svelte/icons/plus';
  import Workflow from '@lucide/svelte/icons/workflow';
  import type { Id } from '#shared/model/id.ts';
  import { m as lineageWords } from '../lineage/messages.ts';
  import { project, runCommand, t, tabs } from '../state/index.ts';
  import { Button, EmptyState, IconButton, showContextMenu, type MenuItem } from '../ui/index.ts';
  import { createDiagram, deleteDiagram, duplicateDiagram, openDiagram, renameDiagram } from './library.ts';
  import { m } from './messages.ts';

  // Whoever opens this list is about to open a diagram.
  void import('./DiagramTab.svelte');

  function menuFor(id: Id): MenuItem[] {
    return [
      { label: t(m.rename), shortcut: 'F2', run: () => renameDiagram(id) },
      { label: t(m.duplicate), run: () => duplicateDiagram(id) },
      'separator',
      { label: t(m.delete), shortcut: 'Delete', danger: true, run: () => deleteDiagram(id) },
    ];
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }, id: Id): void {
    const item = event.currentTarget.parentElement;
    const actions: Record<string, () => unknown> = {
      F2: () => renameDiagram(id),
      Delete: () => deleteDiagram(id),
      ArrowDown: () => item?.nextElementSibling?.querySelector('button')?.focus(),
      ArrowUp: () => item?.previousElementSibling?.querySelector('button')?.focus(),
    };
    const action = actions[event.key];
    if (action) event.preventDefault();
    action?.();
  }
</script>

<div class="section-heading">
  <h2 class="grow">{t(m.diagrams)}</h2>
  <IconButton icon={Plus} label={t(m.newDiagram)} onclick={() => createDiagram()} />
</div>
<ul aria-label={t(m.diagrams)}>
  <li>
    <button
      type="button"
      class="hstack"
      aria-current={tabs.active?.kind === 'lineage'}
      onclick={() => runCommand('lineage.overview')}
    >
      <Workflow color="var(--text-muted)" />{t(lineageWords.lineage)}
    </button>
  </li>
  {#each project.diagrams as { id, name } (id)}
    <li>
      <button
        type="button"
        class="hstack"
        aria-current={tabs.active?.id === id}
        onclick={() => openDiagram(id)}
        oncontextmenu={(event) => showContextMenu(event, menuFor(id))}
        onkeydown={(event) => onkeydown(event, id)}
      >
        <Network color="var(--text-muted)" /><span class="truncate">{name}</span>
      </button>
    </li>
  {/each}
</ul>
{#if project.diagrams.length === 0}
  <EmptyState title={t(m.noDiagrams)} hint={t(m.noDiagramsHint)}>
    <Button icon={Plus} onclick={() => createDiagram()}>{t(m.newDiagram)}</Button>
  </EmptyState>
{/if}

<style>
  ul {
    padding: 0 var(--space-2) var(--space-2) 0;
    overflow: auto;
  }

  button {
    width: 100%;
    height: var(--control-height);
    padding: 0 var(--space-2);
    border-radius: var(--radius);
  }

  button:hover {
    background: var(--bg-hover);
  }

  button[aria-current='true'] {
    background: var(--bg-selected);
  }
</style>
