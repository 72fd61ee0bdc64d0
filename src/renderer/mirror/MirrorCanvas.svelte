<script lang="ts">
  import { Panel, type Connection, type OnConnectEnd } from '@xyflow/svelte';
  import { columnsOf } from '#shared/mirror/columns.ts';
  import Canvas from '../canvas/Canvas.svelte';
  import type { ControlEdgeType } from '../canvas/ControlEdge.svelte';
  import { fieldOfHandle } from '../canvas/handles.ts';
  import { t } from '../state/index.ts';
  import { lanes, type Lane, type Spot } from './board.ts';
  import { linkSpots } from './edits.ts';
  import Legend from './Legend.svelte';
  import { linkLooks } from './looks.ts';
  import { m } from './messages.ts';
  import MirrorCard from './MirrorCard.svelte';
  import { frameFor, nodesOf, wiresOf, type Wire } from './scene.ts';
  import Vacancy from './Vacancy.svelte';
  import type { MirrorView } from './view.svelte.ts';
  import WireControl from './WireControl.svelte';

  const { view }: { view: MirrorView } = $props();
  const nodeTypes = { card: MirrorCard, vacancy: Vacancy };

  let width = $state(0);
  let height = $state(0);
  const frame = $derived(frameFor({ width, height }));
  let viewport = $derived(frame.viewport);
  let nodes = $derived(nodesOf(view, frame));
  const wires = $derived(new Map(wiresOf(view).map((wire) => [wire.id, wire])));
  let edges = $derived([...wires.values()].map(edgeOf));
  const pickedNames = $derived(
    lanes.flatMap((lane) => columnsOf({ columns: view.rows[lane] }).byId(view.picked[lane])?.name ?? []),
  );

  $effect.pre(() => {
    view.capacity = frame.capacity;
  });

  function edgeOf({ id, side, fieldId = '', look, whole, ends }: Wire): ControlEdgeType {
    const edge = { id, type: 'control', ...ends, class: [look, { partial: !whole }] } as const;
    if (look === 'association' || look === 'offer') {
      const dashed = look === 'offer' || !view.sources[side];
      return {
        ...edge,
        ariaLabel: t(look === 'offer' ? m.nearName : m.lane(side)),
        data: { dashed, control, pinned: whole },
      };
    }
    const { tone, dashed, icon, label } = linkLooks[look];
    const selected = view.partners.mirror.includes(fieldId) && (view.selected?.side ?? side) === side;
    const ariaLabel = t(m.wire(columnsOf(view.mirror).byId(fieldId)?.name ?? '', side, label));
    return { ...edge, selected, ariaLabel, data: { tone, dashed, control, pinned: whole && !!icon } };
  }

  function spotOf(lane: string, handle: string | null | undefined): Spot {
    return { lane: lane as Lane, id: fieldOfHandle(handle ?? '') };
  }

  /** Returns no edge: lines come from the model alone. */
  function connect({ source, sourceHandle, target, targetHandle }: Connection): undefined {
    linkSpots(view, spotOf(source, sourceHandle), spotOf(target, targetHandle));
  }

  /** A line may be dropped anywhere on a row, not only on its handle. */
  const dropOnRow: OnConnectEnd = (event, { isValid, fromHandle }) => {
    const { clientX = 0, clientY = 0 } = ('changedTouches' in event ? event.changedTouches[0] : event) ?? {};
    const { lane, row } =
      document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-row]')?.dataset ?? {};
    if (isValid || !fromHandle || !row) return;
    linkSpots(view, spotOf(fromHandle.nodeId, fromHandle.id), { lane: lane as Lane, id: row });
  };

  function selectWire({ edge }: { edge: ControlEdgeType }): void {
    const { fieldId, side } = wires.get(edge.id) ?? {};
    view.picked = {};
    if (fieldId) view.select({ lane: 'mirror', id: fieldId, side });
    document.getElementById(`${view.id}-mirror`)?.focus({ preventScroll: true });
  }
</script>

{#snippet control(id: string)}
  {const wire = $derived(wires.get(id))}
  {#if wire}<WireControl {view} {wire} />{/if}
{/snippet}

<div class="stage" bind:clientWidth={width} bind:clientHeight={height}>
  {#if width > 0}
    <Canvas
      bind:nodes
      bind:edges
      bind:viewport
      label={t(m.canvas)}
      {nodeTypes}
      minimap={false}
      minZoom={0.4}
      nodesDraggable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      clickConnect={false}
      autoPanOnConnect={false}
      panActivationKey={null}
      connectionRadius={12}
      panOnScroll
      isValidConnection={({ source, target }) => (source === 'mirror') !== (target === 'mirror')}
      onbeforeconnect={connect}
      onconnectend={dropOnRow}
      onedgeclick={selectWire}
      onpaneclick={() => ([view.selected, view.picked] = [undefined, {}])}
      onfit={() => (viewport = { ...frame.viewport })}
    >
      <Panel position="bottom-right" class="canvas-panel">
        <div class="note" role="status">
          {#if pickedNames.length > 0}
            <span class="picking truncate">
              {t((view.picked.mirror ? m.pickColumn : m.pickField)(pickedNames.join(', ')))}
            </span>
          {/if}
        </div>
        {#if pickedNames.length === 0}<Legend />{/if}
      </Panel>
    </Canvas>
  {/if}
</div>

<style>
  .stage {
    container: stage / inline-size;
    flex: 1;
    min-height: 0;
    overflow: hidden;
  }

  .picking {
    display: block;
    max-width: 440px;
    padding: 6px var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent-text);
  }

  .stage :global(.svelte-flow__edge.partial:not(.selected)) {
    opacity: 0.3;
  }

  .stage :global(.svelte-flow__edge.offer .svelte-flow__edge-path) {
    stroke-dasharray: 1 4;
    stroke-linecap: round;
  }

  .stage :global(.svelte-flow__edge.association .svelte-flow__edge-path) {
    stroke: var(--border-strong);
    stroke-width: 2;
  }
</style>
