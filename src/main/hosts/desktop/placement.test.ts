import { expect, test } from 'vitest';
import { placeWindow, withoutCreep } from './placement.ts';

const laptop = { x: 0, y: 25, width: 1440, height: 875 };
const monitor = { x: -2560, y: -300, width: 2560, height: 1440 };
const onMonitor = { x: -2400, y: -200, width: 2000, height: 1200 };

test('a window comes back where it was', () => {
  expect(placeWindow(onMonitor, laptop, [laptop, monitor])).toEqual(onMonitor);
});

test('a window whose display has gone is fitted to the primary one', () => {
  expect(placeWindow(onMonitor, laptop, [laptop])).toEqual(laptop);
  const small = { ...onMonitor, width: 1000, height: 675 };
  expect(placeWindow(small, laptop, [laptop])).toEqual({ x: 220, y: 125, width: 1000, height: 675 });
});

test('a window that hangs over an edge is moved wholly into view', () => {
  const hanging = { x: 1400, y: -100, width: 1000, height: 600 };
  expect(placeWindow(hanging, laptop, [laptop, monitor])).toEqual({ ...hanging, x: 440, y: 25 });
});

test('the first window fits a small screen, and keeps its title bar on a tiny one', () => {
  const small = { x: 0, y: 0, width: 1280, height: 720 };
  expect(placeWindow(undefined, small, [small])).toEqual(small);
  const tiny = { x: 0, y: 0, width: 800, height: 480 };
  expect(placeWindow(undefined, tiny, [tiny])).toEqual({ x: 0, y: 0, width: 900, height: 560 });
});

test('the height of a title bar is not taken for a move', () => {
  expect(withoutCreep({ ...onMonitor, x: -2399, y: -180 }, onMonitor)).toEqual(onMonitor);
  expect(withoutCreep(laptop, onMonitor)).toEqual(laptop);
});
