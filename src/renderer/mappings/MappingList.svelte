<script lang="ts">
  import Link from '@lucide/svelte/icons/link';
  import Plus from '@lucide/svelte/icons/plus';
  import { routes } from '#shared/mapping/routes/registry.ts';
  import type { Id } from '#shared/model/id.ts';
  import LibraryRow from '../library/LibraryRow.svelte';
  import { project, runCommand, t, tabs } from '../state/index.ts';
  import { Button, EmptyState, IconButton, type MenuItem } from '../ui/index.ts';
  import { createMapping, mappings } from './library.ts';
  import { m } from './messages.ts';

  function exportItem(id: Id): MenuItem {
    const run = (): unknown => runCommand('transfer.exportDocument', { collection: 'mapping', id, format: 'bundle' });
    return { label: t(m.export), run };
  }
</script>

<div class="section-heading">
  <h2 class="grow">{t(m.mappings)}</h2>
  <IconButton icon={Plus} label={t(m.newMapping)} onclick={createMapping} />
</div>
{#if project.lists.mapping.all.length === 0}
  <EmptyState title={t(m.noMappings)} hint={t(m.whatItIs)}>
    <Button icon={Plus} onclick={createMapping}>{t(m.newMapping)}</Button>
  </EmptyState>
{:else}
  <ul aria-label={t(m.mappings)}>
    {#each project.lists.mapping.all as mapping (mapping.id)}
      <LibraryRow
        icon={Link}
        name={mapping.name}
        detail={t(routes[mapping.route].label)}
        current={tabs.active?.id === mapping.id}
        menu={() => mappings.menuFor(mapping, exportItem(mapping.id))}
        onopen={() => mappings.open(mapping.id)}
      />
    {/each}
  </ul>
{/if}

<style>
  ul {
    overflow: auto;
  }
</style>
