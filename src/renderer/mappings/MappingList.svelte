<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { routes } from '#shared/mapping/routes/registry.ts';
  import type { Id } from '#shared/model/id.ts';
  import { project, runCommand, t, tabs } from '../state/index.ts';
  import { Button, EmptyState, IconButton, showContextMenu } from '../ui/index.ts';
  import type { MenuAction } from '../ui/types.ts';
  import { createMapping, deleteMapping, duplicateMapping, renameMapping } from './library.ts';
  import { m } from './messages.ts';

  const mappings = $derived(project.lists.mapping.all);
  const buttons: HTMLElement[] = $state([]);

  const actionsOn = (id: Id): MenuAction[] => [
    { label: t(m.rename), shortcut: 'F2', run: () => renameMapping(id) },
    { label: t(m.duplicate), run: () => duplicateMapping(id) },
    {
      label: t(m.export),
      run: () => runCommand('transfer.exportDocument', { collection: 'mapping', id, format: 'bundle' }),
    },
    { label: t(m.delete), shortcut: 'Delete', danger: true, run: () => deleteMapping(id) },
  ];

  function press({ key }: KeyboardEvent, id: Id, index: number): void {
    if (key === 'ArrowDown' || key === 'ArrowUp') buttons[index + (key === 'ArrowUp' ? -1 : 1)]?.focus();
    else
      void actionsOn(id)
        .find(({ shortcut }) => shortcut === key)
        ?.run?.();
  }
</script>

<div class="section-heading">
  <h2 class="grow">{t(m.mappings)}</h2>
  <IconButton icon={Plus} label={t(m.newMapping)} onclick={createMapping} />
</div>
{#if mappings.length === 0}
  <EmptyState title={t(m.noMappings)} hint={t(m.whatItIs)}>
    <Button icon={Plus} onclick={createMapping}>{t(m.newMapping)}</Button>
  </EmptyState>
{:else}
  <div class="list" role="group" aria-label={t(m.mappings)}>
    {#each mappings as { id, name, route }, index (id)}
      <button
        type="button"
        bind:this={buttons[index]}
        aria-current={tabs.active?.id === id}
        onclick={() => tabs.open({ kind: 'mapping', id })}
        oncontextmenu={(event) => showContextMenu(event, actionsOn(id))}
        onkeydown={(event) => press(event, id, index)}
      >
        <span class="truncate">{name}</span>
        <small class="truncate muted">{t(routes[route].label)}</small>
      </button>
    {/each}
  </div>
{/if}

<style>
  .list {
    padding-right: var(--space-2);
    overflow-y: auto;
  }
  button {
    display: grid;
    width: 100%;
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    &:hover {
      background: var(--bg-hover);
    }
    &[aria-current='true'] {
      background: var(--bg-selected);
    }
  }
  small {
    font-size: var(--text-sm);
  }
</style>
