export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;
export type Side = 'left' | 'right';

/** A table card's fixed measures. Nothing is measured in the DOM, so every renderer and the layout agree. */
export const card = { header: 36, row: 24, foot: 4, padding: 10, badge: 22, radius: 6, minWidth: 200, maxWidth: 360 };

export const gridStep = 8;

export function snap(value: number): number {
  return Math.round(value / gridStep) * gridStep || 0;
}

export function cardHeight(rowCount: number): number {
  return card.header + (rowCount > 0 ? rowCount * card.row + card.foot : 0);
}

/** The distance from a card's top to the middle of a row, or of the header if there is no such row. */
export function rowMiddle(index: number): number {
  return index < 0 ? card.header / 2 : card.header + (index + 0.5) * card.row;
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function inflate({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function contains(box: Box, { x, y, width = 0, height = 0 }: Point & Partial<Size>): boolean {
  return x >= box.x && y >= box.y && x + width <= box.x + box.width && y + height <= box.y + box.height;
}

export function boxBetween(a: Point, b: Point): Box {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

export function boundsOf(boxes: Iterable<Point & Partial<Size>>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width = 0, height = 0 } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: left, y: top, width: right - left, height: bottom - top };
}
