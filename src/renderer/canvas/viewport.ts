import type { Viewport } from '@xyflow/svelte';
import { centreOf, type Box, type Point, type Size } from '#shared/diagram/geometry.ts';

/** Above and below, it leaves room for the controls. */
const fitMargin = { x: 24, y: 52 };
export const zoomRange = { min: 0.005, max: 2 };

export function visibleBox({ x, y, zoom }: Viewport, { width, height }: Size): Box {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

export function centredOn(point: Point, zoom: number, { width, height }: Size): Viewport {
  return { x: Math.round(width / 2 - point.x * zoom), y: Math.round(height / 2 - point.y * zoom), zoom };
}

/** Never past actual size. */
export function fittedTo(box: Box, screen: Size, minZoom = zoomRange.min): Viewport {
  const zoom = Math.min(
    1,
    (screen.width - 2 * fitMargin.x) / box.width,
    (screen.height - 2 * fitMargin.y) / box.height,
  );
  return centredOn(centreOf(box), Math.max(minZoom, zoom), screen);
}
