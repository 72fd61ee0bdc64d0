<script lang="ts" module>
  import type { Node } from '@xyflow/svelte';
  import type { Card } from '#shared/diagram/scene.ts';

  export type CardNodeType = Node<{ card: Card; selected: boolean; faded: boolean; connectable: boolean }, 'card'>;
</script>

<script lang="ts">
  import type { NodeProps } from '@xyflow/svelte';
  import FieldRow from '../FieldRow.svelte';
  import TableCard from '../TableCard.svelte';
  import { fadedOpacity } from './paint.ts';

  const { data }: NodeProps<CardNodeType> = $props();
  const { kind, title, subtitle, rows } = $derived(data.card);
</script>

{#snippet list()}
  <div role="list" class={{ connectable: data.connectable }}>
    {#each rows as { id, name, type, badge, hint, muted, marked } (id)}
      <FieldRow {id} {name} {type} {badge} {muted} selected={marked} title={hint} role="listitem" aria-label={name} />
    {/each}
  </div>
{/snippet}

<div aria-disabled={data.faded || undefined} style:opacity={data.faded ? fadedOpacity : undefined}>
  <TableCard {kind} {title} {subtitle} selected={data.selected} children={rows.length > 0 ? list : undefined} />
</div>

<style>
  /* The ports, which the gestures find by geometry. */
  .connectable > :global(:not(.muted):hover::before),
  .connectable > :global(:not(.muted):hover::after) {
    content: '';
    position: absolute;
    z-index: 1;
    top: 4px;
    left: -8px;
    width: 16px;
    height: 16px;
    border: 3px solid transparent;
    border-radius: 50%;
    background: var(--canvas-accent) padding-box;
    cursor: crosshair;
  }

  .connectable > :global(:not(.muted):hover::after) {
    right: -8px;
    left: auto;
  }
</style>
