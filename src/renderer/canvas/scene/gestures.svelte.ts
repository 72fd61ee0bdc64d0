import { boxBetween, snap, type Box, type Point } from '#shared/diagram/geometry.ts';
import { idsWithin, type Hit } from '#shared/diagram/hit-test.ts';
import { startDrag, type Drag } from './drag.ts';
import { legibleFrom } from './paint.ts';
import type { SceneView } from './scene-view.svelte.ts';

export interface Reshaping {
  action: 'move' | 'resize';
  ids: ReadonlySet<string>;
  by: Point;
  /** One of a run of key presses, which are undone together. */
  nudge?: boolean;
}

export interface FieldRef {
  cardId: string;
  rowId: string;
}

/** What the user may change. A scene with none of these is for looking at, and dragging anywhere pans it. */
export interface SceneEditing {
  /** Shows a change while it is being dragged; called with nothing when the drag is over. */
  preview(reshaping?: Reshaping): void;
  reshape(reshaping: Reshaping): void;
  /** `rowId` is missing if the wire was dropped on a card's header. */
  connect(from: FieldRef, to: { cardId: string; rowId?: string }): void;
}

export function pointerOf({ clientX, clientY }: MouseEvent): Point {
  return { x: clientX, y: clientY };
}

/** Turns the pointer into selections and edits by geometry, so it works the same on drawn cards and DOM ones. */
export class Gestures {
  readonly #view: SceneView;
  readonly #editing: () => SceneEditing | undefined;
  #dragged = false;
  marquee = $state.raw<Box>();
  draftWire = $state.raw<{ from: Point; to: Point }>();

  constructor(view: SceneView, editing: () => SceneEditing | undefined) {
    this.#view = view;
    this.#editing = editing;
  }

  press(event: PointerEvent): void {
    const view = this.#view;
    this.#dragged = false;
    if (event.button !== 0 || event.pointerType === 'touch' || !view.element) return;
    const drag = this.#dragFor(event, view.hitAt(pointerOf(event)));
    if (!drag) return;
    // Without the mouse events that would follow, Svelte Flow does not pan.
    event.preventDefault();
    startDrag(event, view.element, (step) => view.panBy(step), {
      ...drag,
      end: (moved) => {
        this.#dragged = moved;
        this.marquee = this.draftWire = undefined;
        this.#editing()?.preview();
      },
    });
  }

  /** Returns false for the click that ends a drag. */
  click(event: MouseEvent, hit: Hit | undefined): boolean {
    if (this.#dragged) return false;
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    if (!adding) this.#view.select(hit && [hit.id]);
    else if (hit) this.#view.toggle(hit.id);
    return true;
  }

  #dragFor(event: PointerEvent, hit: Hit | undefined): Omit<Drag, 'end'> | undefined {
    const view = this.#view;
    const editing = this.#editing();
    const start = view.pointAt(pointerOf(event));
    if (!editing) return undefined;
    if (event.shiftKey) return this.#boxSelection(start);
    if (!hit || hit.type === 'wire') return undefined;
    if (hit.part === 'port' && hit.rowId && view.viewport.zoom >= legibleFrom.rows) {
      return this.#wiring(editing, { cardId: hit.id, rowId: hit.rowId }, start);
    }
    const action = hit.part === 'corner' ? 'resize' : 'move';
    const reshaping = (pointer: Point): Reshaping => {
      if (action === 'resize' || !view.selection.has(hit.id)) view.select([hit.id]);
      const { x, y } = view.pointAt(pointer);
      return { action, ids: view.selection, by: { x: snap(x - start.x), y: snap(y - start.y) } };
    };
    return {
      move: (pointer) => editing.preview(reshaping(pointer)),
      drop: (pointer) => editing.reshape(reshaping(pointer)),
    };
  }

  #boxSelection(start: Point): Omit<Drag, 'end'> {
    const view = this.#view;
    const before = view.selection;
    const move = (pointer: Point): void => {
      this.marquee = boxBetween(start, view.pointAt(pointer));
      view.select([...before, ...idsWithin(view.scene, this.marquee)]);
    };
    return { move, drop: move };
  }

  #wiring(editing: SceneEditing, from: FieldRef, start: Point): Omit<Drag, 'end'> {
    const view = this.#view;
    return {
      move: (pointer) => (this.draftWire = { from: start, to: view.pointAt(pointer) }),
      drop(pointer) {
        const hit = view.hitAt(pointer);
        if (hit?.type !== 'card' || (hit.id === from.cardId && hit.rowId === from.rowId)) return;
        editing.connect(from, { cardId: hit.id, rowId: hit.rowId });
      },
    };
  }
}
