<script lang="ts" module>
  import type { Id } from '#shared/model/id.ts';

  let dragged: { id: Id; position: number } | undefined;
</script>

<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import GripVertical from '@lucide/svelte/icons/grip-vertical';
  import KeyRound from '@lucide/svelte/icons/key-round';
  import { isTimeAttribute } from '#shared/mirror/links.ts';
  import type { Column, MirrorSide, Table } from '#shared/model/table.ts';
  import { formatType } from '#shared/model/type-text.ts';
  import FieldRow from '../canvas/FieldRow.svelte';
  import { t } from '../state/index.ts';
  import { showContextMenu } from '../ui/index.ts';
  import { editField, rowItems } from './actions.ts';
  import { isUnlinked, type Lane } from './board.ts';
  import { moveField, pick } from './edits.ts';
  import { linkLooks } from './looks.ts';
  import { m } from './messages.ts';
  import type { MirrorView } from './view.svelte.ts';

  interface Props {
    view: MirrorView;
    lane: Lane;
    table: Table;
    column: Column;
    position: number;
  }

  const { view, lane, table, column, position }: Props = $props();
  const spot = $derived({ lane, id: column.id });
  const type = $derived(formatType(column.type));
  const current = $derived(view.selected?.lane === lane && view.selected.id === column.id);
  const keepsTime = $derived(
    lane === 'mirror' ? view.board.streaming.links.get(column.id)?.carriesTime : isTimeAttribute(table, column),
  );
  let dropSide = $state<'above' | 'below'>();

  /** A handle is filled in the colour of its line. A field that lacks its link has an amber ring. */
  function handleColors(side: MirrorSide): string {
    const fieldId = lane === 'mirror' ? column.id : view.board[side].readers.get(column.id)?.[0];
    const quality = view.board[side].links.get(fieldId ?? '')?.quality;
    const edge = (side === 'streaming') === (lane === 'mirror') ? 'left' : 'right';
    if (!quality) return '';
    const { color } = linkLooks[quality];
    return `--${edge}-ring: ${color}; ${quality === 'unlinked' ? '' : `--${edge}-fill: ${color};`}`;
  }

  function onclick({ target, detail }: MouseEvent): void {
    if (detail < 2) pick(view, spot, (target as Element).matches('.svelte-flow__handle'));
    document.getElementById(`${view.id}-${lane}`)?.focus({ preventScroll: true });
  }

  function ondblclick(): void {
    view.picked = {};
    if (lane === 'mirror') editField(view, column);
  }

  function oncontextmenu(event: MouseEvent): void {
    view.select(spot);
    showContextMenu(event, rowItems(view, lane, column));
  }

  function ondragstart({ dataTransfer, currentTarget }: DragEvent): void {
    dragged = { id: column.id, position };
    dataTransfer?.setDragImage((currentTarget as Element).parentElement as Element, 16, 12);
  }

  function ondragover(event: DragEvent): void {
    if (!dragged || lane !== 'mirror') return;
    event.preventDefault();
    dropSide = dragged.position < position ? 'below' : 'above';
  }

  function ondrop(): void {
    dropSide = undefined;
    if (dragged) moveField(view, dragged.id, column.id);
  }
</script>

<div
  role="row"
  class={[
    ['row', dropSide, { current, picked: view.picked[lane] === column.id }],
    { scrolls: view.rows[lane].length > view.capacity },
  ]}
  aria-rowindex={position + 1}
  aria-selected={view.partners[lane].includes(column.id)}
  data-lane={lane}
  data-row={column.id}
  style={lane === 'mirror' ? handleColors('streaming') + handleColors('offline') : handleColors(lane)}
>
  <span id="{view.id}-{lane}-{column.id}" role="gridcell" aria-label={column.name}>
    <FieldRow
      id={column.id}
      name={column.name}
      {type}
      left={lane === 'streaming' ? undefined : 'target'}
      right={lane === 'offline' ? undefined : 'source'}
      selected={view.partners[lane].includes(column.id)}
      muted={lane !== 'mirror' && isUnlinked(view.board, spot)}
      title={[`${column.name}  ${type}`, column.comment, keepsTime && t(m.timeAttribute)].filter(Boolean).join('\n')}
      {onclick}
      {ondblclick}
      {oncontextmenu}
      {ondragover}
      ondragleave={() => (dropSide = undefined)}
      {ondrop}
    >
      <span class="mark">
        {#if keepsTime}<Clock size={12} />{:else if table.primaryKey.includes(column.id)}<KeyRound size={12} />{/if}
      </span>
      {#if lane === 'mirror'}
        <span class="grip" draggable="true" aria-hidden="true" {ondragstart} ondragend={() => (dragged = undefined)}>
          <GripVertical size={12} />
        </span>
      {/if}
    </FieldRow>
  </span>
</div>

<style>
  [role='gridcell'] {
    display: block;
  }

  .row :global(.field-row) {
    padding-left: 28px;
    padding-right: 12px;
  }

  .scrolls :global(.field-row) {
    padding-right: 16px;
  }

  .row :global(.svelte-flow__handle-left:not(:hover, .connectingfrom, .connectingto)) {
    border-color: var(--left-ring, var(--canvas-wire));
    background: var(--left-fill, var(--canvas-surface));
  }

  .row :global(.svelte-flow__handle-right:not(:hover, .connectingfrom, .connectingto)) {
    border-color: var(--right-ring, var(--canvas-wire));
    background: var(--right-fill, var(--canvas-surface));
  }

  :global([role='grid']:focus-visible) .current,
  .picked {
    outline: 1.5px solid var(--canvas-accent);
    outline-offset: -1.5px;
  }

  .picked.picked {
    outline-style: dashed;
  }

  .above {
    box-shadow: 0 -2px var(--canvas-accent);
  }

  .below {
    box-shadow: 0 2px var(--canvas-accent);
  }

  .mark,
  .grip {
    position: absolute;
    z-index: 2;
    inset: 0 auto 0 8px;
    display: grid;
    place-items: center;
    width: 18px;
    color: var(--kind);
  }

  .grip {
    color: var(--text-faint);
    opacity: 0;
    cursor: grab;
  }

  .row:hover .grip {
    opacity: 1;
  }

  .row:hover .mark:has(+ .grip) {
    opacity: 0;
  }
</style>
