import { boundsOf, snap, type Box, type Point, type Size } from './geometry.ts';
import { gaps, placeInLayers, type Vertex } from './layers.ts';

export interface LayoutItem extends Size {
  id: string;
  /** The item that frames this one, and is resized to hold it. */
  parentId?: string;
}

export interface LayoutRequest {
  items: LayoutItem[];
  /** Each link's first item goes to the left of its second, cycles permitting. */
  links: [string, string][];
}

export type Layout = Map<string, Box>;

export const groupPadding = { side: 24, top: 48 };
const islandGap = 2 * gaps.row;
const pageRatio = 1.6;

function islandsOf(vertices: Vertex[]): Vertex[][] {
  const unseen = new Set(vertices);
  const islands: Vertex[][] = [];
  for (const first of unseen) {
    const island = [first];
    unseen.delete(first);
    for (const { before, after } of island) {
      for (const next of [...before, ...after]) if (unseen.delete(next)) island.push(next);
    }
    islands.push(island);
  }
  return islands;
}

function move(points: Point[], dx: number, dy: number): void {
  for (const point of points) Object.assign(point, { x: point.x + dx, y: point.y + dy });
}

/** Fills a landscape page row by row, tallest first. */
function shelve(islands: Vertex[][]): void {
  const framed = islands.map((island) => ({ island, ...boundsOf(island) })).sort((a, b) => b.height - a.height);
  const area = framed.reduce((sum, { width, height }) => sum + (width + islandGap) * (height + islandGap), 0);
  const pageWidth = framed.reduce((widest, { width }) => Math.max(widest, width), Math.sqrt(area * pageRatio));
  let [left, top, bottom] = [0, 0, 0];
  for (const { island, x, y, width, height } of framed) {
    if (left > 0 && left + width > pageWidth) [left, top] = [0, bottom];
    move(island, left - x, top - y);
    left += snap(width + islandGap);
    bottom = Math.max(bottom, snap(top + height + islandGap));
  }
}

function arrangeLevel(items: LayoutItem[], links: LayoutRequest['links']): Vertex[] {
  const vertices = new Map<string, Vertex>(
    items.map(({ id, width, height }) => [id, { id, width, height, x: 0, y: 0, layer: 0, before: [], after: [] }]),
  );
  for (const [fromId, toId] of links) {
    const [from, to] = [vertices.get(fromId), vertices.get(toId)];
    if (!from || !to || from === to) continue;
    from.after.push(to);
    to.before.push(from);
  }
  const islands = islandsOf([...vertices.values()]);
  for (const island of islands) if (island.length > 1) placeInLayers(island);
  shelve(islands);
  return [...vertices.values()];
}

/** The same request always gives the same layout, starting at the origin, in time close to linear. */
export function layOut({ items, links }: LayoutRequest): Layout {
  const parents = new Map(items.map(({ id, parentId }) => [id, parentId]));
  const children = Map.groupBy(items, ({ parentId }) => parentId);
  const lineOf = (id: string | undefined): string[] => (id === undefined ? [] : [...lineOf(parents.get(id)), id]);
  // A link counts at the level where its ends part ways, between the frames that hold them there.
  const lifted = links.flatMap(([fromId, toId]): LayoutRequest['links'] => {
    const [from, to] = [lineOf(fromId), lineOf(toId)];
    const depth = from.findIndex((id, index) => id !== to[index]);
    return from[depth] && to[depth] ? [[from[depth], to[depth]]] : [];
  });
  const linksIn = Map.groupBy(lifted, ([id]) => parents.get(id));

  function arrange(parentId: string | undefined): Vertex[] {
    const contents = new Map<string, Vertex[]>();
    const sized = (children.get(parentId) ?? []).map((item) => {
      if (!children.has(item.id)) return item;
      const inside = arrange(item.id);
      contents.set(item.id, inside);
      const { width, height } = boundsOf(inside);
      const { side, top } = groupPadding;
      return { id: item.id, width: width + 2 * side, height: height + top + side };
    });
    return arrangeLevel(sized, linksIn.get(parentId) ?? []).flatMap((vertex) => {
      const inside = contents.get(vertex.id) ?? [];
      move(inside, vertex.x + groupPadding.side, vertex.y + groupPadding.top);
      return [vertex, ...inside];
    });
  }

  return new Map(arrange(undefined).map(({ id, x, y, width, height }) => [id, { x, y, width, height }]));
}
