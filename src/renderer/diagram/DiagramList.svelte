<script lang="ts">
  import Network from '@lucide/svelte/icons/network';
  import Plus from '@lucide/svelte/icons/plus';
  import Workflow from '@lucide/svelte/icons/workflow';
  import LibraryRow from '../library/LibraryRow.svelte';
  import { m as lineageWords } from '../lineage/messages.ts';
  import { project, runCommand, t, tabs } from '../state/index.ts';
  import { Button, EmptyState, IconButton } from '../ui/index.ts';
  import { createDiagram, diagrams } from './library.ts';
  import { m } from './messages.ts';

  // Whoever opens this list is about to open a diagram.
  void import('./DiagramTab.svelte');
</script>

<div class="section-heading">
  <h2 class="grow">{t(m.diagrams)}</h2>
  <IconButton icon={Plus} label={t(m.newDiagram)} onclick={() => createDiagram()} />
</div>
<ul aria-label={t(m.diagrams)}>
  <LibraryRow
    icon={Workflow}
    name={t(lineageWords.lineage)}
    current={tabs.active?.kind === 'lineage'}
    onopen={() => runCommand('lineage.overview')}
  />
  {#each project.diagrams as diagram (diagram.id)}
    <LibraryRow
      icon={Network}
      name={diagram.name}
      current={tabs.active?.id === diagram.id}
      menu={() => diagrams.menuFor(diagram)}
      onopen={() => diagrams.open(diagram.id)}
    />
  {/each}
</ul>
{#if project.diagrams.length === 0}
  <EmptyState title={t(m.noDiagrams)} hint={t(m.noDiagramsHint)}>
    <Button icon={Plus} onclick={() => createDiagram()}>{t(m.newDiagram)}</Button>
  </EmptyState>
{/if}

<style>
  ul {
    overflow: auto;
  }
</style>
