import { groupTitleHeight } from './draw.ts';
import { card as metrics, contains, inflate, overlaps, type Box, type Point } from './geometry.ts';
import type { Card, Scene } from './scene.ts';
import { distanceToWire } from './wire.ts';

export interface Hit {
  type: 'card' | 'note' | 'group' | 'wire';
  id: string;
  rowId?: string;
  /** A `port` is either end of a row, where wires start; a `corner` resizes. */
  part?: 'port' | 'corner';
}

export const cornerSize = 14;
const portReach = 8;
const wireReachInPixels = 6;

function hitCard(card: Card, { x, y }: Point): Hit | undefined {
  const rowId = card.rows[Math.floor((y - card.y - metrics.header) / metrics.row)]?.id || undefined;
  const atPort = Math.min(Math.abs(x - card.x), Math.abs(x - card.x - card.width)) <= portReach;
  if (rowId && atPort) return { type: 'card', id: card.id, rowId, part: 'port' };
  return contains(card, { x, y }) ? { type: 'card', id: card.id, rowId } : undefined;
}

function cornerOf(box: Box, { x, y }: Point): 'corner' | undefined {
  return x > box.x + box.width - cornerSize && y > box.y + box.height - cornerSize ? 'corner' : undefined;
}

/** The frontmost thing at a point. A group is taken by its title or corner, so that its inside pans the view. */
export function hitTest(scene: Scene, point: Point, zoom: number): Hit | undefined {
  const near = inflate({ ...point, width: 0, height: 0 }, portReach);
  for (const card of scene.cards.filter((candidate) => overlaps(candidate, near)).reverse()) {
    const hit = hitCard(card, point);
    if (hit) return hit;
  }
  const note = scene.notes.findLast((candidate) => contains(candidate, point));
  if (note) return { type: 'note', id: note.id, part: cornerOf(note, point) };

  const titleHeight = Math.max(groupTitleHeight, 16 / zoom);
  const group = scene.groups.findLast(
    (box) => contains(box, point) && (point.y < box.y + titleHeight || cornerOf(box, point)),
  );
  if (group) return { type: 'group', id: group.id, part: cornerOf(group, point) };

  let [nearest, reach]: [Hit | undefined, number] = [undefined, wireReachInPixels / zoom];
  for (const wire of scene.wires) {
    const distance = contains(wire.bounds, point) ? distanceToWire(wire, point) : Infinity;
    if (distance < reach) [nearest, reach] = [{ type: 'wire', id: wire.id }, distance];
  }
  return nearest;
}

/** What a selection box takes: the cards and notes it touches, and the groups it encloses. */
export function idsWithin({ cards, notes, groups }: Scene, box: Box): string[] {
  const touched = [...cards, ...notes].filter((item) => overlaps(item, box));
  return [...touched, ...groups.filter((group) => contains(box, group))].map(({ id }) => id);
}
