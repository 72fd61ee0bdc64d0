<!-- @component Svelte Flow in the app's theme, with zoom controls, a minimap and the `control` edge type. -->
<script lang="ts" generics="NodeType extends Node = Node, EdgeType extends Edge = Edge">
  import { Background, SvelteFlow, type Edge, type Node, type SvelteFlowProps } from '@xyflow/svelte';
  import type { Snippet } from 'svelte';
  import type { TableKind } from '#shared/model/table.ts';
  import './canvas.css';
  import ControlEdge from './ControlEdge.svelte';
  import Minimap, { type MapBox } from './Minimap.svelte';
  import { zoomRange } from './viewport.ts';
  import ZoomControls from './ZoomControls.svelte';

  type Props = SvelteFlowProps<NodeType, EdgeType> & {
    label?: string;
    /** By default the minimap shows the nodes, coloured by `data.kind`. */
    minimap?: boolean | MapBox[];
    /** Replaces the dotted background. */
    background?: Snippet;
    onfit?: () => void;
    children?: Snippet;
  };

  let {
    nodes = $bindable([]),
    edges = $bindable([]),
    viewport = $bindable(),
    edgeTypes,
    label,
    minimap = true,
    background,
    onfit,
    children,
    ...rest
  }: Props = $props();

  function nodeBox({ position, width, height, measured, data }: NodeType): MapBox {
    const size = { width: width ?? measured?.width ?? 0, height: height ?? measured?.height ?? 0 };
    return { ...position, ...size, kind: data.kind as TableKind | undefined };
  }

  const boxes = $derived(minimap === true ? nodes.map(nodeBox) : minimap || []);
  const allEdgeTypes = $derived({ control: ControlEdge, ...edgeTypes });
</script>

<SvelteFlow
  bind:nodes
  bind:edges
  bind:viewport
  aria-label={label}
  edgeTypes={allEdgeTypes}
  minZoom={0.1}
  maxZoom={zoomRange.max}
  deleteKey={[]}
  zoomOnDoubleClick={false}
  proOptions={{ hideAttribution: true }}
  {...rest}
>
  {#if background}{@render background()}{:else}<Background gap={24} />{/if}
  <ZoomControls {onfit} />
  {#if boxes.length > 0}<Minimap {boxes} />{/if}
  {@render children?.()}
</SvelteFlow>
