<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { commandItems, t, tabs, type Tab } from '../state/index.ts';
  import { tabKey, tabTitle } from '../state/tabs.svelte.ts';
  import { Menu, showContextMenu, type MenuItem } from '../ui/index.ts';
  import { m } from './messages.ts';
  import { tabChoice } from './tab-choice.ts';

  let strip: HTMLElement;
  let dragged: Tab | undefined;

  const titles = $derived(tabs.all.map(tabTitle));
  const activeElement = (): HTMLElement | null => strip?.querySelector('[aria-selected=true]');

  async function onkeydown(event: KeyboardEvent, tab: Tab): Promise<void> {
    if (event.key === 'ArrowLeft') tabs.step(-1);
    else if (event.key === 'ArrowRight') tabs.step(1);
    else if (event.key === 'Delete') tabs.close(tab);
    else return;
    event.preventDefault();
    await tick();
    activeElement()?.focus();
  }

  function oncontextmenu(event: MouseEvent, tab: Tab): void {
    tabs.open(tab);
    const forTable = tab.kind === 'table' ? commandItems('explorer.reveal', 'table.copyName') : [];
    showContextMenu(event, [
      ...commandItems('tabs.close', 'tabs.closeOthers', 'tabs.closeAll'),
      'separator',
      ...forTable,
    ]);
  }

  function listing(): MenuItem[] {
    const open = tabs.all.map((tab) => ({ ...tabChoice(tab), run: () => tabs.open(tab) }));
    return [...open, 'separator', ...commandItems('tabs.closeOthers', 'tabs.closeAll')];
  }

  $effect(() => {
    void tabs.active;
    const frame = requestAnimationFrame(() => activeElement()?.scrollIntoView({ inline: 'nearest', block: 'nearest' }));
    return () => cancelAnimationFrame(frame);
  });
</script>

<div class="bar">
  <div
    role="tablist"
    aria-label={t(m.openTabs)}
    bind:this={strip}
    onwheel={(event) => (strip.scrollLeft += event.deltaY)}
  >
    {#each tabs.all as tab, index (tabKey(tab))}
      {const look = $derived(tabChoice(tab))}
      {const active = $derived(tab === tabs.active)}
      {const ambiguous = $derived(titles.indexOf(titles[index]) !== titles.lastIndexOf(titles[index]))}
      <div
        role="tab"
        aria-selected={active}
        tabindex={active ? 0 : -1}
        draggable="true"
        data-tooltip={[look.label, look.detail].filter(Boolean).join('\n')}
        onclick={() => tabs.open(tab)}
        onauxclick={(event) => event.button === 1 && tabs.close(tab)}
        onkeydown={(event) => onkeydown(event, tab)}
        oncontextmenu={(event) => oncontextmenu(event, tab)}
        ondragstart={() => (dragged = tab)}
        ondragend={() => (dragged = undefined)}
        ondragover={(event) => dragged && event.preventDefault()}
        ondrop={() => dragged && tabs.move(dragged, index)}
      >
        {#if look.icon}<look.icon size={14} color={look.iconColor} />{/if}
        <span class="truncate">{ambiguous ? look.label : titles[index]}</span>
        <!-- The keyboard closes a tab with Delete, since a tab may not hold a second control. -->
        <span
          class="close"
          aria-hidden="true"
          data-tooltip={t(m.closeTab)}
          onclick={(event) => {
            event.stopPropagation();
            tabs.close(tab);
          }}
        >
          <X size={13} />
        </span>
      </div>
    {/each}
  </div>
  <Menu label={t(m.openTabs)} icon={ChevronDown} size="sm" items={listing} />
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: var(--bar-height);
    padding-right: var(--space-2);
    background: var(--bg-subtle);
    box-shadow: inset 0 -1px var(--border);
  }
  [role='tablist'] {
    display: flex;
    flex: 1;
    height: 100%;
    overflow-x: auto;
  }
  [role='tablist']::-webkit-scrollbar {
    display: none;
  }
  [role='tab'] {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    max-width: 240px;
    padding: 0 6px 0 var(--space-3);
    border-right: var(--hairline);
    outline-offset: -2px;
    color: var(--text-muted);
    user-select: none;
  }
  [role='tab']:hover {
    color: var(--text);
  }
  [aria-selected='true'] {
    background: var(--bg);
    color: var(--text);
  }
  .close {
    display: grid;
    flex: none;
    place-items: center;
    width: 18px;
    height: 18px;
    border-radius: var(--radius-sm);
    color: var(--text-muted);
    opacity: 0;
  }
  [role='tab']:hover .close,
  [aria-selected='true'] .close {
    opacity: 1;
  }
  .close:hover {
    background: var(--bg-active);
  }
</style>
