import { api, documents, t, tabs } from '../state/index.ts';
import { commitTyping, isTextControl } from '../state/typing.ts';
import { dialogs } from '../ui/dialogs.svelte.ts';
import { toast } from '../ui/index.ts';
import { m } from './messages.ts';

/** The control with text that was typed since it last saved, and what it held before. */
let typing: { control: HTMLElement; before: string } | undefined;

const textOf = (control: HTMLElement): string => ('value' in control ? String(control.value) : control.textContent);

export function watchTyping(): () => void {
  const listening = new AbortController();
  const on = (type: string, listener: (event: Event) => void): void =>
    addEventListener(type, listener, { capture: true, signal: listening.signal });
  on('beforeinput', ({ target }) => {
    if (isTextControl(target) && typing?.control !== target) typing = { control: target, before: textOf(target) };
  });
  for (const type of ['change', 'focusout']) on(type, () => (typing = undefined));
  on('keydown', (event) => {
    if ((event as KeyboardEvent).key === 'Enter' && event.target instanceof HTMLInputElement) typing = undefined;
  });
  return () => listening.abort();
}

/** Undo takes back typing first, and the project's edits once there is none left. */
export function undoBelongsToText(commandId: string): boolean {
  const control = document.activeElement;
  if (!isTextControl(control)) return false;
  // Holding the key in a dialog, a filter or a code editor must not run on into the project's edits.
  if (dialogs.open.length > 0 || control.matches('[type=search], .cm-content:not([aria-readonly])')) return true;
  return typing?.control === control && (commandId === 'edit.redo' || textOf(control) !== typing.before);
}

export async function revert(direction: 'undo' | 'redo'): Promise<void> {
  commitTyping();
  const reverted = await api.project[direction]();
  if (!reverted) return;
  await documents.settled();
  if (reverted.documents.every(({ id }) => id === tabs.active?.id)) return;
  // The change is out of sight, so say what it was.
  const opposite = direction === 'undo' ? 'redo' : 'undo';
  toast(t(direction === 'undo' ? m.undone(reverted.label) : m.redone(reverted.label)), {
    tone: 'info',
    topic: 'history',
    action: { label: t(m[opposite]), run: () => revert(opposite) },
  });
}
