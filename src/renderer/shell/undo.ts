import { api, documents, longEdit, t, tabs } from '../state/index.ts';
import { commitTyping, isTextControl } from '../state/typing.ts';
import { dialogs } from '../ui/dialogs.svelte.ts';
import { toast } from '../ui/index.ts';
import { m } from './messages.ts';

interface Typing {
  control: HTMLElement;
  before: string;
  /** If the control holds anything else, the app has replaced what was typed. */
  after?: string;
  undone?: boolean;
}

/** What has been typed in the focused control since it last saved. */
let typing: Typing | undefined;

const textOf = (control: HTMLElement): string => ('value' in control ? String(control.value) : control.textContent);

function isTypingIn(control: HTMLElement): boolean {
  return typing?.control === control && typing.after === textOf(control);
}

export function watchTyping(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const stop = (): void => (typing = undefined);

  function begin({ target }: Event): void {
    if (isTextControl(target) && !isTypingIn(target)) typing = { control: target, before: textOf(target) };
  }

  function note(event: Event): void {
    const undone = (event as InputEvent).inputType?.startsWith('history');
    if (typing) typing = { ...typing, after: textOf(typing.control), undone };
  }

  addEventListener('beforeinput', begin, options);
  addEventListener('input', note, options);
  addEventListener('focusout', stop, options);
  addEventListener(
    'keydown',
    ({ key, isComposing }) => !isComposing && ['Enter', 'Tab', 'Escape'].includes(key) && stop(),
    options,
  );
  return () => listening.abort();
}

/** Undo takes back typing first, and the project's edits once there is none left. */
export function undoBelongsToText(commandId: string): boolean {
  const control = document.activeElement;
  if (!isTextControl(control)) return false;
  // Holding the key in a dialog, a filter or a code editor must not run on into the project's edits.
  if (dialogs.open.length > 0 || control.matches('[type=search], .cm-content:not([aria-readonly])')) return true;
  if (!typing || !isTypingIn(control)) return false;
  return typing.after !== typing.before || (commandId === 'edit.redo' && typing.undone === true);
}

export async function revert(direction: 'undo' | 'redo'): Promise<void> {
  commitTyping();
  typing = undefined;
  const reverted = await longEdit.watch((options) => api.project[direction](undefined, options));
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
