import type { Rectangle } from 'electron';

export const smallestWindow = { width: 900, height: 560 };
const usualWindow = { width: 1360, height: 860 };

function overlap(one: Rectangle, other: Rectangle): number {
  const width = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const height = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

/** Where the window was, moved wholly onto the display that shows most of it; or else the middle of the primary one. */
export function placeWindow(last: Rectangle | undefined, primary: Rectangle, displays: Rectangle[]): Rectangle {
  const [home] = last
    ? displays.filter((area) => overlap(area, last) > 0).sort((one, other) => overlap(other, last) - overlap(one, last))
    : [];
  const area = home ?? primary;
  const width = clamp((last ?? usualWindow).width, smallestWindow.width, area.width);
  const height = clamp((last ?? usualWindow).height, smallestWindow.height, area.height);
  const [spareWidth, spareHeight] = [area.width - width, area.height - height];
  const { x, y } = home && last ? last : { x: area.x + (spareWidth >> 1), y: area.y + (spareHeight >> 1) };
  return { x: clamp(x, area.x, area.x + spareWidth), y: clamp(y, area.y, area.y + spareHeight), width, height };
}

const titleBar = 48;

/** On X11 a window is placed by its frame but measured by its contents, so it would creep down with every start. */
export function withoutCreep(now: Rectangle, placed: Rectangle): Rectangle {
  const unmoved = [now.x - placed.x, now.y - placed.y].every((shift) => shift >= 0 && shift <= titleBar);
  return unmoved ? { ...now, x: placed.x, y: placed.y } : now;
}
