import { snap, type Box, type Size } from './geometry.ts';

export interface Vertex extends Box {
  id: string;
  before: Vertex[];
  after: Vertex[];
  layer: number;
}

export const gaps = { column: 112, row: 32 };
const sweeps = 4;

/** Every vertex before those it leads to, except along the links that close a cycle. */
function inFlowOrder(vertices: Vertex[]): Vertex[] {
  const finished: Vertex[] = [];
  const seen = new Set<Vertex>();
  for (const root of vertices.toSorted((a, b) => a.before.length - b.before.length)) {
    if (seen.has(root)) continue;
    seen.add(root);
    const stack = [{ vertex: root, rest: root.after.values() }];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = top.rest.next().value;
      if (!next) {
        finished.push(top.vertex);
        stack.pop();
      } else if (!seen.has(next)) {
        seen.add(next);
        stack.push({ vertex: next, rest: next.after.values() });
      }
    }
  }
  return finished.reverse();
}

function assignLayers(vertices: Vertex[]): Vertex[][] {
  const ordered = inFlowOrder(vertices);
  for (const vertex of ordered) vertex.layer = -1;
  for (const vertex of ordered) vertex.layer = vertex.before.reduce((most, { layer }) => Math.max(most, layer), -1) + 1;
  // A vertex with more links ahead than behind moves up to its nearest successor, which shortens wires.
  for (const vertex of ordered.toReversed()) {
    const ahead = vertex.after.filter(({ layer }) => layer > vertex.layer);
    if (ahead.length <= vertex.before.length) continue;
    vertex.layer = ahead.reduce((least, { layer }) => Math.min(least, layer), Infinity) - 1;
  }
  const layers: Vertex[][] = [];
  for (const vertex of vertices) (layers[vertex.layer] ??= []).push(vertex);
  return layers.filter((layer) => layer.length > 0);
}

function meanMiddle(vertices: Vertex[]): number {
  return vertices.reduce((sum, { y, height }) => sum + y + height / 2, 0) / vertices.length;
}

/** Keeps the order and the gaps, with the least squared distance from the wanted tops (pooling adjacent violators). */
function stack(column: Vertex[], wantedTop: (vertex: Vertex) => number, maxHeight: number): void {
  const runs: { sum: number; count: number }[] = [];
  let offset = 0;
  for (const vertex of column) {
    const run = { sum: wantedTop(vertex) - offset, count: 1 };
    for (let last = runs.at(-1); last && last.sum / last.count > run.sum / run.count; last = runs.at(-1)) {
      run.sum += last.sum;
      run.count += last.count;
      runs.pop();
    }
    runs.push(run);
    vertex.y = offset;
    offset += vertex.height + gaps.row;
  }
  const slack = Math.max(0, maxHeight - offset);
  let index = 0;
  for (const { sum, count } of runs) {
    const shift = Math.max(0, Math.min(slack, sum / count));
    for (const vertex of column.slice(index, (index += count))) vertex.y += shift;
  }
}

function heightOf(column: Size[]): number {
  return column.reduce((sum, { height }) => sum + height + gaps.row, 0);
}

/** Deals a layer that is too tall into several columns, so that neighbours stay at the same height. */
function deal(layer: Vertex[], maxHeight: number): Vertex[][] {
  const count = Math.min(layer.length, Math.ceil(heightOf(layer) / maxHeight));
  const columns = Array.from({ length: count }, () => ({ height: 0, vertices: [] as Vertex[] }));
  for (const vertex of layer) {
    const shortest = columns.reduce((best, column) => (column.height < best.height ? column : best));
    shortest.vertices.push(vertex);
    shortest.height += vertex.height + gaps.row;
  }
  return columns.map(({ vertices }) => vertices);
}

/** Places one connected graph in columns, with links running left to right and neighbours level with each other. */
export function placeInLayers(vertices: Vertex[]): void {
  const layers = assignLayers(vertices);
  const area = vertices.reduce((sum, { width, height }) => sum + (width + gaps.column) * (height + gaps.row), 0);
  const maxHeight = Math.max(1400, Math.sqrt(area));
  for (const column of layers.flatMap((layer) => deal(layer, maxHeight))) {
    stack(column, () => (maxHeight - heightOf(column)) / 2, maxHeight);
  }

  const columnsOf = new Map<Vertex[], Vertex[][]>();
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (const layer of sweep % 2 ? layers.toReversed() : layers) {
      const middles = new Map(
        layer.map((vertex) => {
          const neighbours = [...vertex.before, ...vertex.after];
          return [vertex, meanMiddle(neighbours.length > 0 ? neighbours : [vertex])];
        }),
      );
      const middle = (vertex: Vertex): number => middles.get(vertex) ?? 0;
      layer.sort((a, b) => middle(a) - middle(b));
      const columns = deal(layer, maxHeight);
      for (const column of columns) stack(column, (vertex) => middle(vertex) - vertex.height / 2, maxHeight);
      columnsOf.set(layer, columns);
    }
  }

  let x = 0;
  for (const column of layers.flatMap((layer) => columnsOf.get(layer) ?? [])) {
    for (const vertex of column) Object.assign(vertex, { x, y: snap(vertex.y) });
    x += snap(column.reduce((widest, { width }) => Math.max(widest, width), 0) + gaps.column);
  }
}
