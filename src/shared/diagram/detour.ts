import type { Box, Point } from './geometry.ts';

interface Band {
  left: number;
  right: number;
  boxes: Box[];
}

/** The distances at which wires pass a card. Wires from different rows take different ones, and stay apart. */
const clearances = [8, 13, 18, 23];
const bandMargin = 6;

/** Boxes above one another form a band, which a wire crosses at one height. */
function bandsOf(boxes: Box[]): Band[] {
  const bands: Band[] = [];
  for (const box of boxes.toSorted((a, b) => a.x - b.x)) {
    const [left, right] = [box.x - bandMargin, box.x + box.width + bandMargin];
    const last = bands.at(-1);
    if (!last || left >= last.right) bands.push({ left, right, boxes: [box] });
    else {
      last.right = Math.max(last.right, right);
      last.boxes.push(box);
    }
  }
  return bands;
}

function crossingHeight({ boxes }: Band, from: number, to: number, clearance: number): number {
  const isClear = (y: number): boolean => boxes.every((box) => y <= box.y - 6 || y >= box.y + box.height + 6);
  // Any height between the two is no detour; of those, the wire keeps as level as it can.
  const cost = (y: number): number => 1.01 * Math.abs(y - from) + Math.abs(y - to);
  const edges = boxes.flatMap(({ y, height }) => [y - clearance, y + height + clearance]);
  return [from, to, ...edges].sort((a, b) => cost(a) - cost(b)).find(isClear) ?? from;
}

/** The level stretches, from `start` to `end`, that take a wire clear of the boxes lying between the two. */
export function detour(start: Point, end: Point, boxes: Box[]): [Point, Point][] {
  if (start.x > end.x)
    return detour(end, start, boxes)
      .map(([a, b]): [Point, Point] => [b, a])
      .reverse();
  const clearance = clearances[Math.abs(Math.round(start.y / 24)) % clearances.length] ?? 0;
  let { y } = start;
  return bandsOf(boxes.filter(({ x, width }) => x > start.x && x + width < end.x)).map((band) => {
    y = crossingHeight(band, y, end.y, clearance);
    return [
      { x: band.left, y },
      { x: band.right, y },
    ];
  });
}
