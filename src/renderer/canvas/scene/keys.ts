import { gridStep, type Point } from '#shared/diagram/geometry.ts';
import { itemsOf } from '#shared/diagram/scene.ts';
import { matchesShortcut } from '../../ui/shortcut.ts';
import type { SceneEditing } from './gestures.svelte.ts';
import type { SceneView } from './scene-view.svelte.ts';

export type KeyActions = Record<string, () => unknown>;

const arrows: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const panStep = 64;
const zoomStep = 1.25;

/** Column by column, as a layout flows. */
function stepSelection(view: SceneView, by: number): void {
  const items = itemsOf(view.scene).sort((a, b) => a.x - b.x || a.y - b.y);
  const current = items.findIndex(({ id }) => view.selection.has(id));
  const next = items.at((current < 0 ? Math.min(by, 0) : current + by) % items.length);
  if (next) view.goTo(next.id);
}

function commonActions(view: SceneView, editing: SceneEditing | undefined): KeyActions {
  const zoomIn = (): void => view.zoomTo(view.viewport.zoom * zoomStep);
  const actions: KeyActions = {
    '=': zoomIn,
    '-': () => view.zoomTo(view.viewport.zoom / zoomStep),
    '1': () => view.zoomTo(1),
    '0': () => view.fit(),
    ']': () => stepSelection(view, 1),
    '[': () => stepSelection(view, -1),
    Escape: () => view.select(),
  };
  if (editing) actions['Mod+A'] = () => view.select(itemsOf(view.scene).map(({ id }) => id));
  for (const [key, { x, y }] of Object.entries(arrows)) {
    const nudge = (steps: number) => (): void => {
      if (!editing || view.selection.size === 0)
        return view.panBy({ x: -x * steps * panStep, y: -y * steps * panStep });
      editing.reshape({
        action: 'move',
        nudge: true,
        ids: view.selection,
        by: { x: x * steps * gridStep, y: y * steps * gridStep },
      });
    };
    actions[key] = nudge(1);
    actions[`Shift+${key}`] = nudge(5);
  }
  return actions;
}

export function handleKey(event: KeyboardEvent, view: SceneView, editing?: SceneEditing, more?: KeyActions): void {
  const actions = { ...commonActions(view, editing), ...more };
  // A plus sign cannot be written as a shortcut, and needs Shift on some keyboards only.
  const isPlus = event.key === '+' && !event.ctrlKey && !event.metaKey;
  const shortcut = isPlus ? '=' : Object.keys(actions).find((candidate) => matchesShortcut(event, candidate));
  if (!shortcut) return;
  event.preventDefault();
  event.stopPropagation();
  actions[shortcut]?.();
}
