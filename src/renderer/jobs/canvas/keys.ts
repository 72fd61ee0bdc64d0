import { gridStep } from '#shared/diagram/geometry.ts';
import { matchesShortcut, showMenu } from '../../ui/index.ts';
import type { JobEditor } from '../editor.svelte.ts';
import { drawnNodes } from '../edits.ts';
import { addItems, joinItems } from '../menus.ts';

const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] } as const;

export function handleKey(event: KeyboardEvent, editor: JobEditor): void {
  const target = event.target as HTMLElement;
  const stage = event.currentTarget as HTMLElement;
  const { current, selected, job } = editor;
  const anchor = stage.querySelector('.svelte-flow__node.selected') ?? stage.querySelector('.anchor') ?? stage;
  const targets = current ? joinItems(editor, current) : [];

  function remove(): void {
    editor.remove();
    stage.focus();
  }

  const actions: Record<string, () => unknown> = {
    Delete: remove,
    Backspace: remove,
    Escape: () => (editor.selection = []),
    A: () => showMenu(anchor, addItems(editor)),
    H: () => targets.length > 0 && showMenu(anchor, targets),
    L: () => editor.layOut(),
    '0': () => (editor.viewport = undefined),
    'Mod+A': () => (editor.selection = drawnNodes(job).map(({ id }) => id)),
    'Mod+D': () => editor.duplicate(),
  };
  if (!target.matches('button')) actions.Enter = actions.F2 = () => editor.open();
  for (const [key, [right, down]] of Object.entries(arrows)) {
    const nudge = (by: number) => (): void =>
      editor.move(
        new Map(selected.map(({ id, x, y }) => [id, { x: x + right * by, y: y + down * by }])),
        `nudge/${job.id}`,
      );
    actions[key] = nudge(gridStep);
    actions[`Shift+${key}`] = nudge(5 * gridStep);
  }

  const [, action] = Object.entries(actions).find(([shortcut]) => matchesShortcut(event, shortcut)) ?? [];
  if (action) event.preventDefault();
  action?.();
}
