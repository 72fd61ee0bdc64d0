import { detour } from './detour.ts';
import { boundsOf, boxBetween, contains, inflate, overlaps, rowMiddle, type Box, type Point } from './geometry.ts';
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

/** A cubic Bézier curve. */
export type Curve = [Point, Point, Point, Point];

export interface Wire {
  id: string;
  from: WireEnd;
  to: WireEnd;
  /** Level lines join these to each other and to the ends. */
  curves: Curve[];
  bounds: Box;
  dashed?: boolean;
}

/** The straight part at each end, which carries the mark. */
const stub = 22;
const samples = 32;
/** Among more cards than this, wires go the direct way: detours cost wires × cards on every frame of a drag. */
const mostObstacles = 150;
const ringRadius = 3.5;

function endAt({ card, rowId, mark }: Terminal, direction: 1 | -1): WireEnd {
  const x = direction > 0 ? card.x + card.width : card.x;
  const y = card.y + rowMiddle(card.rows.findIndex((row) => row.id === rowId));
  return { x, y, cardId: card.id, rowId, mark, direction };
}

function curveBetween(start: Point, end: Point, bend = (start.x + end.x) / 2): Curve {
  return [start, { x: bend, y: start.y }, { x: bend, y: end.y }, end];
}

export function pointOnCurve([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const along = (axis: 'x' | 'y'): number =>
    s * s * s * a[axis] + 3 * s * s * t * b[axis] + 3 * s * t * t * c[axis] + t * t * t * d[axis];
  return { x: along('x'), y: along('y') };
}

function pointsAlong(curve: Curve): Point[] {
  return Array.from({ length: samples + 1 }, (_, step) => pointOnCurve(curve, step / samples));
}

function curvesBetween(start: Point, end: Point, obstacles: Box[]): Curve[] {
  const direct = curveBetween(start, end);
  const span = inflate(boxBetween(start, end), 4);
  const inTheWay = obstacles.filter((box) => overlaps(box, span)).map((box) => inflate(box, 4));
  const points = inTheWay.length > 0 ? pointsAlong(direct) : [];
  if (!points.some((point) => inTheWay.some((box) => contains(box, point)))) return [direct];
  const stretches = detour(start, end, obstacles);
  return [...stretches.map(([entry]) => entry), end].map((to, at) => curveBetween(stretches[at - 1]?.[1] ?? start, to));
}

/** Joins the facing sides of two cards, or loops round their right sides if one is above the other. */
export function routeWire(id: string, source: Terminal, target: Terminal, obstacles: Box[]): Wire {
  const isLeftOf = (a: Box, b: Box): boolean => a.x + a.width + 2 * stub <= b.x;
  const from = endAt(source, isLeftOf(target.card, source.card) ? -1 : 1);
  const to = endAt(target, isLeftOf(source.card, target.card) ? -1 : 1);
  const [start, end] = [from, to].map(({ x, y, direction }) => ({ x: x + direction * stub, y })) as [Point, Point];
  const swing = Math.min(80, 24 + Math.abs(start.y - end.y) / 8);
  const curves =
    from.direction === to.direction
      ? [curveBetween(start, end, Math.max(start.x, end.x) + swing)]
      : curvesBetween(start, end, obstacles.length <= mostObstacles ? obstacles : []);
  return { id, from, to, curves, bounds: inflate(boundsOf([from, to, ...curves.flat()]), 8) };
}

function distanceToSegment(point: Point, a: Point, b: Point): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const t = Math.max(0, Math.min(1, ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(point.x - a.x - t * dx, point.y - a.y - t * dy);
}

export function distanceToWire({ from, to, curves }: Wire, point: Point): number {
  const points = [...curves.flatMap(pointsAlong), to];
  return Math.min(...points.map((end, at) => distanceToSegment(point, points[at - 1] ?? from, end)));
}

/** As SVG path data, which a 2D canvas reads too. */
export function wirePath({ from, to, curves }: Wire): string {
  const middle = curves.map(([a, b, c, d]) => `H${a.x}C${b.x} ${b.y} ${c.x} ${c.y} ${d.x} ${d.y}`);
  return `M${from.x} ${from.y}${middle.join('')}H${to.x}`;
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
