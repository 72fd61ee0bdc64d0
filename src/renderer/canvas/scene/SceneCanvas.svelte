<!-- @component A scene of any size: a 2D canvas draws all of it, and the near cards are Svelte Flow nodes too. -->
<script lang="ts">
  import { ViewportPortal } from '@xyflow/svelte';
  import { untrack, type Snippet } from 'svelte';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import type { Hit } from '#shared/diagram/hit-test.ts';
  import { itemsOf, type Card } from '#shared/diagram/scene.ts';
  import Canvas from '../Canvas.svelte';
  import { screenPalette } from '../palette.svelte.ts';
  import { zoomRange } from '../viewport.ts';
  import CardNode, { type CardNodeType } from './CardNode.svelte';
  import { Gestures, pointerOf, type SceneEditing } from './gestures.svelte.ts';
  import { handleKey, type KeyActions } from './keys.ts';
  import { nearCards } from './near-cards.svelte.ts';
  import { Painter } from './painter.ts';
  import type { SceneView } from './scene-view.svelte.ts';

  interface Props {
    view: SceneView;
    label: string;
    editing?: SceneEditing;
    /** The cards and wires that stay bright while the rest fade. */
    emphasis?: ReadonlySet<string>;
    keys?: KeyActions;
    /** Called once the canvas has a size, to place the view. */
    onready: () => void;
    onpick?: (hit: Hit | undefined) => void;
    onopen?: (hit: Hit) => void;
    onmenu?: (event: MouseEvent, hit: Hit | undefined) => void;
    /** Placed in the scene's coordinates. */
    overlay?: Snippet;
  }

  let {
    view = $bindable(),
    label,
    editing,
    emphasis,
    keys,
    onready,
    onpick,
    onopen,
    onmenu,
    overlay,
  }: Props = $props();

  const painter = new Painter();
  const nodeTypes = { card: CardNode };
  const gestures = untrack(() => new Gestures(view, () => editing));
  const near = untrack(() => nearCards(view));
  let ready = $state(false);
  let cursor = $state<string>();

  function nodeOf(card: Card): CardNodeType {
    const { id, x, y, width, height, title } = card;
    const faded = emphasis !== undefined && !emphasis.has(id);
    const data = { card, faded, selected: view.selection.has(id), connectable: editing !== undefined };
    const size = { width, height, measured: { width, height } };
    return { id, type: 'card', position: { x, y }, ...size, data, ariaRole: 'group', ariaLabel: title };
  }

  const nodes = $derived(near.ids.size > 0 ? view.scene.cards.filter(({ id }) => near.ids.has(id)).map(nodeOf) : []);
  const minimap = $derived(itemsOf(view.scene));

  function measure(element: HTMLElement): () => void {
    view.element = element;
    function update(): void {
      // A tab behind another has no size, and keeps the one it had.
      if (element.clientWidth === 0) return;
      Object.assign(view, { width: element.clientWidth, height: element.clientHeight });
      if (ready) return;
      onready();
      ready = true;
      // Someone going through the tabs by keyboard, or typing, keeps the focus.
      if (!document.activeElement?.closest('[role=tablist], [role=dialog], input')) view.focus();
    }
    const observer = new ResizeObserver(update);
    observer.observe(element);
    untrack(update);
    return () => observer.disconnect();
  }

  function draw(canvas: HTMLCanvasElement): void {
    const { scene, viewport, width, height, selection } = view;
    const picture = {
      scene,
      viewport,
      width,
      height,
      selection,
      emphasis,
      mounted: near.ids,
      palette: screenPalette(),
    };
    painter.update(canvas, picture, devicePixelRatio.current ?? 1);
  }

  /** Panels and controls lie over the scene, and keep their own events. */
  function onScene<Event extends MouseEvent>(handler: (event: Event) => void): (event: Event) => void {
    return (event) => {
      const target = event.target as Element;
      if (target.closest('.svelte-flow__pane') && !target.closest('.overlay')) handler(event);
    };
  }

  function press(event: PointerEvent): void {
    view.focus();
    gestures.press(event);
  }

  function hover(event: PointerEvent): void {
    if (event.buttons !== 0) return;
    const hit = view.hitAt(pointerOf(event));
    cursor = hit && (hit.part === 'corner' ? 'nwse-resize' : hit.type === 'wire' || !editing ? 'pointer' : 'move');
  }

  function click(event: MouseEvent): void {
    const hit = view.hitAt(pointerOf(event));
    if (gestures.click(event, hit)) onpick?.(hit);
  }

  function open(event: MouseEvent): void {
    const hit = view.hitAt(pointerOf(event));
    if (hit) onopen?.(hit);
  }

  function menu(event: MouseEvent): void {
    const hit = view.hitAt(pointerOf(event));
    if (!hit || !view.selection.has(hit.id)) view.select(hit && [hit.id]);
    onmenu?.(event, hit);
  }

  function menuByKeyboard(event: MouseEvent): void {
    if (event.target === event.currentTarget) onmenu?.(event, undefined);
  }

  function keydown(event: KeyboardEvent): void {
    if (event.target === event.currentTarget) handleKey(event, view, editing, keys);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class={['scene', { moving: !near.resting && nodes.length > 0 }]}
  role="application"
  aria-label={label}
  tabindex="0"
  style:--cursor={cursor}
  onpointerdowncapture={onScene(press)}
  onpointermove={onScene(hover)}
  onclick={onScene(click)}
  ondblclick={onScene(open)}
  oncontextmenucapture={onScene(menu)}
  oncontextmenu={menuByKeyboard}
  onkeydown={keydown}
  {@attach measure}
>
  {#if ready}
    <Canvas
      {nodes}
      {nodeTypes}
      {minimap}
      bind:viewport={view.viewport}
      minZoom={zoomRange.min}
      nodesDraggable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      selectionKey={[]}
      onfit={() => view.fit()}
    >
      {#snippet background()}<canvas {@attach draw}></canvas>{/snippet}
      <ViewportPortal target="front">
        <svg class="gesture" aria-hidden="true" style:stroke-width={1.5 / view.viewport.zoom}>
          {#if gestures.marquee}<rect {...gestures.marquee} />{/if}
          {#if gestures.draftWire}
            {const { from, to } = $derived(gestures.draftWire)}
            <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
          {/if}
        </svg>
        <div class="overlay nopan nowheel">{@render overlay?.()}</div>
      </ViewportPortal>
    </Canvas>
  {/if}
</div>

<style>
  .scene {
    position: absolute;
    inset: 0;
    outline: 0;
    background: var(--canvas-background);
  }

  .scene:focus-visible::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 1px solid color-mix(in srgb, var(--canvas-accent) 50%, transparent);
    pointer-events: none;
  }

  .scene :global(.svelte-flow__node) {
    cursor: var(--cursor);
  }

  .scene :global(.svelte-flow__pane:not(.dragging)::before) {
    cursor: var(--cursor, grab);
  }

  /* While the view moves, the DOM's cards move as one bitmap. */
  .moving :global(.svelte-flow__viewport) {
    will-change: transform;
  }

  canvas {
    position: absolute;
    z-index: -1;
    width: 100%;
    height: 100%;
  }

  .gesture {
    position: absolute;
    z-index: 1001;
    overflow: visible;
    fill: color-mix(in srgb, var(--canvas-accent) 10%, transparent);
    stroke: var(--canvas-accent);
  }

  .overlay {
    position: absolute;
    z-index: 1002;
    pointer-events: all;
  }
</style>
