<!-- @component One of the three tables. It shows the rows that fit, and scrolls by whole rows. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import SquareArrowOutUpRight from '@lucide/svelte/icons/square-arrow-out-up-right';
  import type { NodeProps } from '@xyflow/svelte';
  import { on } from 'svelte/events';
  import { card } from '#shared/diagram/geometry.ts';
  import { qualifiedName } from '#shared/model/table.ts';
  import TableCard from '../canvas/TableCard.svelte';
  import { project, t, tabs } from '../state/index.ts';
  import { Button, IconButton, kindLooks, Menu, showMenu } from '../ui/index.ts';
  import { addFieldItems, rowItems } from './actions.ts';
  import Anchors from './Anchors.svelte';
  import { isUnlinked } from './board.ts';
  import CardRow from './CardRow.svelte';
  import CardScrollbar from './CardScrollbar.svelte';
  import { enterLane, keyAction } from './keyboard.ts';
  import LaneCaption from './LaneCaption.svelte';
  import { m } from './messages.ts';
  import { footerHeight, type CardNode } from './scene.ts';

  const { data }: NodeProps<CardNode> = $props();
  const { view, lane } = $derived(data);
  const table = $derived(view.board.tables[lane] ?? view.mirror);
  const rows = $derived(view.rowsInView(lane));
  const total = $derived(view.rows[lane].length);
  const first = $derived(view.first[lane]);
  const gridId = $derived(`${view.id}-${lane}`);
  const active = $derived(view.selected?.lane === lane ? rows.find(({ id }) => id === view.selected?.id) : undefined);
  const unlinked = $derived(table.columns.filter(({ id }) => isUnlinked(view.board, { lane, id })).length);
  const detail = $derived.by(() => {
    const elsewhere = table.workspaceId !== view.mirror.workspaceId && project.summary('workspace', table.workspaceId);
    const sort = lane === 'offline' ? t(kindLooks[table.kind].label) : table.streaming?.connector;
    return [elsewhere && elsewhere.name, sort].filter(Boolean).join(' · ');
  });
  let wheelRest = 0;

  function onwheel(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey || total <= view.capacity) return;
    event.preventDefault();
    event.stopPropagation();
    wheelRest += event.deltaY / card.row;
    view.scrollTo(lane, first + Math.trunc(wheelRest));
    wheelRest %= 1;
  }

  function onkeydown(event: KeyboardEvent): void {
    const action = event.ctrlKey || event.metaKey ? undefined : keyAction(view, lane, event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
    document.getElementById(`${view.id}-${view.selected?.lane}`)?.focus({ preventScroll: true });
  }

  function onfocus({ currentTarget }: FocusEvent): void {
    if (view.selected?.lane !== lane && (currentTarget as Element).matches(':focus-visible')) enterLane(view, lane);
  }

  /** From the keyboard; a row answers the pointer itself. */
  function oncontextmenu(event: MouseEvent): void {
    const element = active && document.getElementById(`${gridId}-${active.id}`);
    event.preventDefault();
    if (element) showMenu(element, rowItems(view, lane, active));
  }
</script>

<LaneCaption {lane} {detail} />
<Anchors {lane} rowCount={rows.length} />
<TableCard kind={table.kind} title={qualifiedName(table)} subtitle={table.displayName} class="mirror-card nopan">
  {#snippet actions()}
    {#if lane === 'mirror'}
      <Menu icon={Plus} size="sm" label={t(m.addFieldsTo(table.name))} items={() => addFieldItems(view)} />
    {:else}
      <IconButton
        icon={SquareArrowOutUpRight}
        size="sm"
        label={t(m.open(table.name))}
        onclick={() => tabs.openTable(table.id)}
      />
    {/if}
  {/snippet}
  <div class="body" {@attach (element) => on(element, 'wheel', onwheel, { passive: false })}>
    {#if total > 0}
      <div
        id={gridId}
        role="grid"
        tabindex="0"
        aria-label={t(m.lane(lane))}
        aria-rowcount={total}
        aria-activedescendant={active && `${gridId}-${active.id}`}
        {onkeydown}
        {onfocus}
        {oncontextmenu}
      >
        {#each rows as column, index (column.id)}
          <CardRow {view} {lane} {table} {column} position={first + index} />
        {/each}
      </div>
      {#if total > view.capacity}
        <CardScrollbar {first} {total} shown={rows.length} onscroll={(to) => view.scrollTo(lane, to)} />
      {/if}
    {:else if lane === 'mirror' && table.columns.length === 0}
      <div class="empty">
        {#each addFieldItems(view) as item (typeof item === 'string' ? item : item.label)}
          {#if item !== 'separator' && !item.disabled}
            <Button size="sm" variant="ghost" icon={item.icon} onclick={item.run}>{item.label}</Button>
          {/if}
        {/each}
      </div>
    {/if}
  </div>
  <div class="footer faint" style:height="{footerHeight - card.foot}px">
    <span>
      {#if total > rows.length}{t(m.range(first + 1, first + rows.length, total))}
      {:else}{t(m.shownFields(total, table.columns.length))}{/if}
    </span>
    {#if unlinked > 0}<span class={{ lacking: lane === 'mirror' }}>{t(m.countUnlinked(unlinked))}</span>{/if}
  </div>
</TableCard>

<style>
  :global(.card.mirror-card) {
    box-shadow:
      var(--shadow-sm),
      0 6px 20px rgb(20 21 32 / 6%);
    cursor: default;
    pointer-events: all;
  }

  .body {
    position: relative;
  }

  [role='grid'] {
    outline: 0;
  }

  .empty {
    display: grid;
    justify-items: start;
    gap: 2px;
    padding: var(--space-2);
  }

  .footer {
    display: flex;
    align-items: end;
    justify-content: space-between;
    padding: 0 10px 1px;
    border-top: var(--hairline);
    font-size: var(--text-xs);
    font-variant-numeric: tabular-nums;
  }

  .lacking {
    color: var(--warning);
  }
</style>
