<script lang="ts">
  import { selection, tabs } from '../state/index.ts';
  import { editorFor, tabKey, tabTitle } from '../state/tabs.svelte.ts';
  import Lazy from './Lazy.svelte';
  import TabStrip from './TabStrip.svelte';
  import Welcome from './Welcome.svelte';

  const mounted = $derived(tabs.all.filter((tab) => tab === tabs.active || editorFor(tab)?.keepAlive));
</script>

<main>
  {#if tabs.active}<TabStrip />{:else}<Welcome />{/if}
  {#each mounted as tab (tabKey(tab))}
    {const editor = $derived(editorFor(tab))}
    {const active = $derived(tab === tabs.active)}
    <div
      role="tabpanel"
      aria-label={tabTitle(tab)}
      hidden={!active}
      onfocusin={() => tab.kind === 'table' && selection.followTab()}
      data-region
    >
      {#if editor}<Lazy load={editor.component} id={tab.id} reveal={active ? tabs.reveal : undefined} />{/if}
    </div>
  {/each}
</main>

<style>
  main,
  div {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
  }
  div {
    isolation: isolate;
  }
</style>
