import type { MenuCommand } from '#shared/desktop-bridge.ts';
import { contributions } from '../state/features.ts';
import { isEnabled, shortcutsOf, t } from '../state/index.ts';

export function nativeMenu(): MenuCommand[] {
  return contributions('commands').flatMap((command) => {
    const { id, menu, label } = command;
    const accelerator = shortcutsOf(command)[0]?.replace('Mod', 'CmdOrCtrl').replace('Arrow', '');
    // Undo and redo serve text boxes too, which on a Mac get them through the menu alone.
    const enabled = id === 'edit.undo' || id === 'edit.redo' || isEnabled(command);
    return menu ? [{ id, menu, label: t(label), accelerator, enabled }] : [];
  });
}
