<script lang="ts">
  import { untrack } from 'svelte';
  import { selection, tabs } from '../state/index.ts';
  import { editorFor, tabKey, tabTitle } from '../state/tabs.svelte.ts';
  import Lazy from './Lazy.svelte';
  import TabStrip from './TabStrip.svelte';
  import Welcome from './Welcome.svelte';

  const mounted = $derived(tabs.all.filter((tab) => tab === tabs.active || editorFor(tab)?.keepAlive));

  /** An editor may then move the focus to a better place. If it does not, Tab goes on from its top. */
  function takeFocus(panel: HTMLElement): void {
    const isWanted = tabs.reveal || document.activeElement === document.body;
    if (isWanted && !panel.contains(document.activeElement)) untrack(() => panel.focus({ preventScroll: true }));
  }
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
      tabindex="-1"
      {@attach active && takeFocus}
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
    outline: 0;
  }
</style>
