/** Shortcuts are written `Mod+Shift+P`, where `Mod` is ⌘ on a Mac and Ctrl elsewhere. */
export const isMac = /Mac/.test(navigator.platform);

const keyNames: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
};
const macNames: Record<string, string> = { Mod: '⌘', Ctrl: '⌃', Shift: '⇧', Alt: '⌥', Enter: '↩', Delete: '⌫' };

export function formatShortcut(shortcut: string): string {
  const keys = shortcut.split('+').map((key) => keyNames[key] ?? key);
  return isMac ? keys.map((key) => macNames[key] ?? key).join('') : keys.join('+').replace('Mod', 'Ctrl');
}

export function matchesShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const keys = shortcut.replace('Mod', isMac ? 'Meta' : 'Ctrl').split('+');
  const key = keys.at(-1) ?? '';
  // Option and non-Latin layouts change the character, so there the physical key decides.
  const pressed = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, '');
  return (
    pressed.toLowerCase() === key.toLowerCase() &&
    event.ctrlKey === keys.includes('Ctrl') &&
    event.metaKey === keys.includes('Meta') &&
    event.altKey === keys.includes('Alt') &&
    event.shiftKey === keys.includes('Shift')
  );
}
