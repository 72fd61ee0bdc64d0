/* eslint-disable svelte/prefer-svelte-reactivity -- sets here are replaced, never changed */
import type { Viewport } from '@xyflow/svelte';
import { boundsOf, centreOf, contains, type Box, type Point } from '#shared/diagram/geometry.ts';
import { hitTest, type Hit } from '#shared/diagram/hit-test.ts';
import { itemsOf, sceneBounds, type Scene } from '#shared/diagram/scene.ts';
import { centredOn, fittedTo, visibleBox, zoomRange } from '../viewport.ts';

const comfortableZoom = 0.8;

/** Where a scene is being looked at, and what in it is selected. */
export class SceneView {
  readonly #scene: () => Scene;
  viewport = $state.raw<Viewport>({ x: 0, y: 0, zoom: 1 });
  width = $state(0);
  height = $state(0);
  /** The ids of cards, groups, notes and wires. */
  selection = $state.raw<ReadonlySet<string>>(new Set());
  element?: HTMLElement;

  constructor(scene: () => Scene) {
    this.#scene = scene;
  }

  get scene(): Scene {
    return this.#scene();
  }

  get visible(): Box {
    return visibleBox(this.viewport, this);
  }

  /** From window coordinates to the scene's. */
  pointAt({ x, y }: Point): Point {
    const { left = 0, top = 0 } = this.element?.getBoundingClientRect() ?? {};
    const { viewport } = this;
    return { x: (x - left - viewport.x) / viewport.zoom, y: (y - top - viewport.y) / viewport.zoom };
  }

  hitAt(pointer: Point): Hit | undefined {
    return hitTest(this.scene, this.pointAt(pointer), this.viewport.zoom);
  }

  select(ids: Iterable<string> = []): void {
    this.selection = new Set(ids);
  }

  toggle(id: string): void {
    this.select(this.selection.has(id) ? [...this.selection].filter((other) => other !== id) : [...this.selection, id]);
  }

  panBy({ x, y }: Point): void {
    this.viewport = { ...this.viewport, x: this.viewport.x + x, y: this.viewport.y + y };
  }

  zoomTo(zoom: number): void {
    this.viewport = centredOn(centreOf(this.visible), Math.max(zoomRange.min, Math.min(zoomRange.max, zoom)), this);
  }

  fit(box = sceneBounds(this.scene)): void {
    this.viewport = fittedTo(box, this);
  }

  /** Moves the view only as much as it takes to see these items. */
  bringIntoView(ids: ReadonlySet<string>): void {
    const items = itemsOf(this.scene).filter(({ id }) => ids.has(id));
    if (items.length === 0 || contains(this.visible, boundsOf(items))) return;
    const box = boundsOf(items);
    this.viewport = centredOn(centreOf(box), Math.min(this.viewport.zoom, fittedTo(box, this).zoom), this);
  }

  /** Shows a box large enough to read, from its top if it is tall. */
  show(box: Box): void {
    const zoom = Math.max(this.viewport.zoom, comfortableZoom);
    const top = { ...box, height: Math.min(box.height, (0.8 * this.height) / zoom) };
    if (zoom === this.viewport.zoom && contains(this.visible, top)) return;
    this.viewport = centredOn(centreOf(top), zoom, this);
  }

  goTo(id: string): void {
    const item = itemsOf(this.scene).find((candidate) => candidate.id === id);
    if (!item) return;
    this.select([id]);
    this.show(item);
  }

  focus(): void {
    this.element?.focus({ preventScroll: true });
  }
}
