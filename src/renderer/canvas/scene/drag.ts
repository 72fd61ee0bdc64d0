import type { Point } from '#shared/diagram/geometry.ts';

export interface Drag {
  move(pointer: Point): void;
  /** Called only if the pointer moved. */
  drop(pointer: Point): void;
  /** Called last, whether the drag was dropped, cancelled with Escape, or never began. */
  end(moved: boolean): void;
}

const threshold = 3;
const edgeZone = 24;
const maxPanStep = 18;

function panStep(position: number, low: number, high: number): number {
  const depth = Math.max(0, low + edgeZone - position) - Math.max(0, position - high + edgeZone);
  return Math.max(-maxPanStep, Math.min(maxPanStep, depth / 2));
}

/** Follows the pointer, in window coordinates, and pans while it is at the edge of the element. */
export function startDrag(start: PointerEvent, element: HTMLElement, panBy: (step: Point) => void, drag: Drag): void {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let pointer: Point | undefined;

  function panAtEdges(): void {
    if (listening.signal.aborted || !pointer) return;
    const step = { x: panStep(pointer.x, left, right), y: panStep(pointer.y, top, bottom) };
    if (step.x || step.y) {
      panBy(step);
      drag.move(pointer);
    }
    requestAnimationFrame(panAtEdges);
  }

  function follow({ clientX: x, clientY: y }: PointerEvent): void {
    if (!pointer) {
      if (Math.hypot(x - start.clientX, y - start.clientY) < threshold) return;
      requestAnimationFrame(panAtEdges);
    }
    pointer = { x, y };
    drag.move(pointer);
  }

  function finish({ type }: Event): void {
    listening.abort();
    if (pointer && type === 'pointerup') drag.drop(pointer);
    drag.end(pointer !== undefined);
  }

  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    finish(event);
  }

  window.addEventListener('pointermove', follow, options);
  window.addEventListener('pointerup', finish, options);
  window.addEventListener('pointercancel', finish, options);
  window.addEventListener('keydown', cancelOnEscape, options);
}
