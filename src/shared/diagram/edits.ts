import type { Diagram, DiagramGroup, DiagramNote } from '../model/diagram.ts';
import type { Id } from '../model/id.ts';
import { holds } from './arrange.ts';
import { boundsOf, inflate, overlaps, snap, type Box, type Point, type Size } from './geometry.ts';
import { gaps } from './layers.ts';
import { groupPadding } from './layout.ts';
import { itemsOf, type Scene } from './scene.ts';

type Ids = ReadonlySet<Id>;

const smallestFrame: Size = { width: 96, height: 48 };
export const noteSize: Size = { width: 240, height: 112 };
export const emptyGroupSize: Size = { width: 480, height: 320 };

/** These items and whatever the groups among them hold. */
export function withContents(scene: Scene, ids: Ids): Set<Id> {
  const groups = scene.groups.filter(({ id }) => ids.has(id));
  const carried = itemsOf(scene).filter((item) => ids.has(item.id) || groups.some((group) => holds(group, item)));
  return new Set(carried.map(({ id }) => id));
}

export function moveItems(diagram: Diagram, ids: Ids, by: Point): Diagram {
  const move = <Item extends Point & { id: Id }>(item: Item): Item =>
    ids.has(item.id) ? { ...item, x: item.x + by.x, y: item.y + by.y } : item;
  const { nodes, groups, notes } = diagram;
  return { ...diagram, nodes: nodes.map(move), groups: groups.map(move), notes: notes.map(move) };
}

export function resizeItems(diagram: Diagram, ids: Ids, by: Point): Diagram {
  function resize<Item extends Size & { id: Id }>(item: Item): Item {
    if (!ids.has(item.id)) return item;
    const width = Math.max(smallestFrame.width, item.width + by.x);
    return { ...item, width, height: Math.max(smallestFrame.height, item.height + by.y) };
  }
  return { ...diagram, groups: diagram.groups.map(resize), notes: diagram.notes.map(resize) };
}

/** The tables stay in the model, and a group's contents stay on the diagram. */
export function removeItems(diagram: Diagram, ids: Ids): Diagram {
  const stays = ({ id }: { id: Id }): boolean => !ids.has(id);
  const { nodes, groups, notes } = diagram;
  return { ...diagram, nodes: nodes.filter(stays), groups: groups.filter(stays), notes: notes.filter(stays) };
}

export function changeGroup(diagram: Diagram, id: Id, fields: Partial<DiagramGroup>): Diagram {
  return { ...diagram, groups: diagram.groups.map((group) => (group.id === id ? { ...group, ...fields } : group)) };
}

export function changeNote(diagram: Diagram, id: Id, fields: Partial<DiagramNote>): Diagram {
  return { ...diagram, notes: diagram.notes.map((note) => (note.id === id ? { ...note, ...fields } : note)) };
}

export function frameAround(items: Box[]): Box {
  const { x, y, width, height } = boundsOf(items);
  const { side, top } = groupPadding;
  return { x: x - side, y: y - top, width: width + 2 * side, height: height + top + side };
}

/** The place nearest to the wanted one where a box covers nothing, with room left for wires. */
export function freePlace(wanted: Box, obstacles: Box[]): Point {
  const { width, height } = wanted;
  const beside = obstacles.flatMap((box) => [
    { x: box.x + box.width + gaps.column, y: box.y },
    { x: box.x - width - gaps.column, y: box.y },
    { x: box.x, y: box.y + box.height + gaps.row },
    { x: box.x, y: box.y - height - gaps.row },
  ]);
  const all = boundsOf(obstacles);
  const clear = { x: all.x + all.width + gaps.column, y: wanted.y };
  const distance = ({ x, y }: Point): number => (x - wanted.x) ** 2 + (y - wanted.y) ** 2;
  const isFree = (point: Point): boolean => {
    const box = inflate({ ...point, width, height }, gaps.row / 2);
    return !obstacles.some((obstacle) => overlaps(obstacle, box));
  };
  const { x, y } = [wanted, clear, ...beside].sort((a, b) => distance(a) - distance(b)).find(isFree) ?? clear;
  return { x: snap(x), y: snap(y) };
}
