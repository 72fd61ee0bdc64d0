import { isEnabled, runCommand, shortcutsOf } from '../state/commands.ts';
import { contributions, type Command } from '../state/features.ts';
import { session } from '../state/session.svelte.ts';
import { isTextControl } from '../state/typing.ts';
import { dialogs } from '../ui/dialogs.svelte.ts';
import { menus } from '../ui/menus.svelte.ts';
import { isMac, matchesShortcut } from '../ui/shortcut.ts';
import { undoBelongsToText } from './undo.ts';

const textCommands: Record<string, string> = { 'edit.undo': 'undo', 'edit.redo': 'redo' };

function isBlocked(): boolean {
  return dialogs.open.length > 0 || menus.open !== undefined || session.lost;
}

/** Whether the key types or moves within text. On a Mac, Option does both. */
function editsText(event: KeyboardEvent): boolean {
  const commandKey = event.ctrlKey || event.metaKey || (event.altKey && !isMac) || /^F\d+$/.test(event.key);
  return isTextControl(event.target) && (!commandKey || event.getModifierState('AltGraph'));
}

export function handleShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || !event.key || isBlocked() || editsText(event)) return;
  const isPressed = (command: Command): boolean => shortcutsOf(command).some((keys) => matchesShortcut(event, keys));
  const pressed = contributions('commands').filter(isPressed);
  const command = pressed.find(isEnabled) ?? pressed[0];
  if (!command || (command.id in textCommands && undoBelongsToText(command.id))) return;
  event.preventDefault();
  void runCommand(command.id);
}

export function runFromMenu(id: string, argument?: string): void {
  const textCommand = textCommands[id];
  if (textCommand && undoBelongsToText(id)) document.execCommand(textCommand);
  else if (!isBlocked()) void runCommand(id, argument);
}
