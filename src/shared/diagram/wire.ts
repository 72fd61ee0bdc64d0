import { boundsOf, inflate, rowMiddle, type Box, type Point } from './geometry.ts';
import type { Card } from './scene.ts';

export type EndMark = 'none' | 'arrow' | 'one' | 'zero-or-one' | 'zero-or-many';

export interface Terminal {
  card: Card;
  /** Without it, or if the card does not show the row, the wire meets the header. */
  rowId?: string;
  mark: EndMark;
}

export interface WireEnd extends Point {
  cardId: string;
  rowId?: string;
  mark: EndMark;
  /** 1 if the wire leaves the card to the right, -1 if to the left. */
  direction: 1 | -1;
}

export interface Wire {
  id: string;
  from: WireEnd;
  to: WireEnd;
  /** The Bézier curve between the two straight stubs that carry the marks. */
  curve: [Point, Point, Point, Point];
  bounds: Box;
  dashed?: boolean;
}

const stub = 22;
const ringRadius = 3.5;

function endAt({ card, rowId, mark }: Terminal, direction: 1 | -1): WireEnd {
  const x = direction > 0 ? card.x + card.width : card.x;
  const y = card.y + rowMiddle(card.rows.findIndex((row) => row.id === rowId));
  return { x, y, cardId: card.id, rowId, mark, direction };
}

/** Joins the facing sides of two cards, or loops round their right sides if one is above the other. */
export function routeWire(id: string, source: Terminal, target: Terminal, dashed?: boolean): Wire {
  const isLeftOf = (a: Box, b: Box): boolean => a.x + a.width + 2 * stub <= b.x;
  const from = endAt(source, isLeftOf(target.card, source.card) ? -1 : 1);
  const to = endAt(target, isLeftOf(source.card, target.card) ? -1 : 1);
  const [start, end] = [from, to].map(({ x, y, direction }) => ({ x: x + direction * stub, y })) as [Point, Point];
  const swing = Math.min(80, 24 + Math.abs(start.y - end.y) / 8);
  const bend = from.direction === to.direction ? Math.max(start.x, end.x) + swing : (start.x + end.x) / 2;
  const curve: Wire['curve'] = [start, { x: bend, y: start.y }, { x: bend, y: end.y }, end];
  return { id, from, to, curve, dashed, bounds: inflate(boundsOf([from, to, ...curve]), 8) };
}

export function pointOnWire({ curve: [a, b, c, d] }: Wire, t: number): Point {
  const s = 1 - t;
  const along = (axis: 'x' | 'y'): number =>
    s * s * s * a[axis] + 3 * s * s * t * b[axis] + 3 * s * t * t * c[axis] + t * t * t * d[axis];
  return { x: along('x'), y: along('y') };
}

function distanceToSegment(point: Point, a: Point, b: Point): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const t = Math.max(0, Math.min(1, ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(point.x - a.x - t * dx, point.y - a.y - t * dy);
}

export function distanceToWire(wire: Wire, point: Point): number {
  const steps = 32;
  let previous: Point = wire.from;
  let nearest = Infinity;
  for (let step = 0; step <= steps + 1; step++) {
    const next = step > steps ? wire.to : pointOnWire(wire, step / steps);
    nearest = Math.min(nearest, distanceToSegment(point, previous, next));
    previous = next;
  }
  return nearest;
}

/** As SVG path data, which a 2D canvas reads too. */
export function wirePath({ from, to, curve: [a, b, c, d] }: Wire): string {
  return `M${from.x} ${from.y}H${a.x}C${b.x} ${b.y} ${c.x} ${c.y} ${d.x} ${d.y}H${to.x}`;
}

/** Crow's foot notation: the mark nearer the card is the most there can be, the farther one the least. */
export function markPath({ x, y, direction, mark }: WireEnd): string {
  const at = (distance: number): number => x + direction * distance;
  const bar = (distance: number): string => `M${at(distance)} ${y - 5}v10`;
  const arc = (dx: number): string => `a${ringRadius} ${ringRadius} 0 1 0 ${dx} 0`;
  const ring = `M${at(15) - ringRadius} ${y}${arc(2 * ringRadius)}${arc(-2 * ringRadius)}`;
  switch (mark) {
    case 'none':
      return '';
    case 'arrow':
      return `M${at(8)} ${y - 3.5}L${at(1)} ${y}L${at(8)} ${y + 3.5}Z`;
    case 'one':
      return bar(7) + bar(12);
    case 'zero-or-one':
      return bar(7) + ring;
    case 'zero-or-many':
      return `M${x} ${y - 5}L${at(11)} ${y}M${x} ${y + 5}L${at(11)} ${y}${ring}`;
  }
}
