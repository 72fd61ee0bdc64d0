<script lang="ts">
  import { contributions } from '../state/features.ts';
  import { layout, t } from '../state/index.ts';
  import EditorArea from './EditorArea.svelte';
  import Lazy from './Lazy.svelte';
  import { m } from './messages.ts';
  import PanelHost from './PanelHost.svelte';
  import Rail from './Rail.svelte';
  import ResizablePane from './ResizablePane.svelte';
  import StatusBar from './StatusBar.svelte';
  import TitleBar from './TitleBar.svelte';

  const section = $derived(layout.sidebar.choose(contributions('sections')));
</script>

<div class="workbench">
  <TitleBar />
  <div class="middle">
    <Rail shown={layout.sidebar.open ? section : undefined} />
    {#if section && layout.sidebar.open}
      <ResizablePane pane={layout.sidebar} edge="right" name={m.sidebar} label={t(section.title)} minimum={190}>
        {#key section.id}<Lazy load={section.component} />{/key}
      </ResizablePane>
    {/if}
    <div class="sheet">
      <div class="centre">
        <EditorArea />
        <PanelHost place="dock" />
      </div>
      <PanelHost place="inspector" />
    </div>
  </div>
  <StatusBar />
</div>
{#each contributions('overlay') as overlay (overlay)}<Lazy load={overlay} />{/each}

<style>
  .workbench,
  .centre {
    display: flex;
    flex-direction: column;
  }
  .workbench {
    height: 100%;
    background: var(--bg-subtle);
  }
  .middle,
  .sheet {
    display: flex;
    flex: 1;
    min-width: 0;
    min-height: 0;
  }
  .sheet {
    margin-right: var(--space-2);
    overflow: hidden;
    border: var(--hairline);
    border-radius: 8px;
    background: var(--bg);
    box-shadow: var(--shadow-sm);
  }
  .centre {
    flex: 1;
    min-width: 0;
  }
</style>
