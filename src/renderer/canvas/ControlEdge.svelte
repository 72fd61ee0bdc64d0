<script lang="ts" module>
  import type { Edge } from '@xyflow/svelte';
  import type { Snippet } from 'svelte';

  export type ControlEdgeData = {
    tone?: 'neutral' | 'accent' | 'success' | 'warning' | 'danger';
    dashed?: boolean;
    /** Sits on the middle of the line while it is hovered or selected, and is given the edge's id. */
    control?: Snippet<[string]>;
    /** Always show the control. */
    pinned?: boolean;
  };

  export type ControlEdgeType = Edge<ControlEdgeData, 'control'>;
</script>

<script lang="ts">
  import { BaseEdge, EdgeLabel, getBezierPath, type EdgeProps } from '@xyflow/svelte';

  const { id, data, selected, markerEnd, ...ends }: EdgeProps<ControlEdgeType> = $props();
  const [path, x, y] = $derived(getBezierPath(ends));

  let hovered = $state(false);
  const hover = { onpointerenter: () => (hovered = true), onpointerleave: () => (hovered = false) };
</script>

<g class={[data?.tone, { dashed: data?.dashed, lit: selected || hovered }]} role="presentation" {...hover}>
  <BaseEdge {path} {markerEnd} interactionWidth={14} />
</g>
{#if data?.control && (data.pinned || selected || hovered)}
  <EdgeLabel {x} {y} transparent class="nodrag nopan" {...hover}>{@render data.control(id)}</EdgeLabel>
{/if}

<style>
  g {
    --xy-edge-stroke: var(--tone, var(--canvas-wire));
    --xy-edge-stroke-selected: var(--tone, var(--canvas-accent));
    --xy-edge-stroke-width: 1.25;
  }

  .lit {
    --xy-edge-stroke-width: 2.5;
  }

  .dashed :global(.svelte-flow__edge-path) {
    stroke-dasharray: 5 4;
  }

  .accent {
    --tone: var(--canvas-accent);
  }

  .success {
    --tone: var(--success);
  }

  .warning {
    --tone: var(--warning);
  }

  .danger {
    --tone: var(--danger);
  }
</style>
