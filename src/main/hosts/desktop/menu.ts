import { Menu, type MenuItemConstructorOptions } from 'electron';
import { z } from 'zod';
import { menuIds, type MenuId } from '#shared/desktop-bridge.ts';
import { languages } from '#shared/text.ts';
import { m } from './messages.ts';

type Role = keyof typeof m & MenuItemConstructorOptions['role'];

export const menuSchema = z.object({
  language: z.enum(languages),
  commands: z.array(
    z.object({
      id: z.string(),
      menu: z.enum(menuIds),
      label: z.string(),
      accelerator: z.string().optional(),
      enabled: z.boolean(),
    }),
  ),
});

const isMac = process.platform === 'darwin';

const roles: Record<MenuId, Role[]> = {
  file: isMac ? [] : ['quit'],
  edit: ['cut', 'copy', 'paste', 'selectAll'],
  view: ['zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'],
  model: [],
  help: isMac ? [] : ['about'],
};

export function showMenu({ language, commands }: z.infer<typeof menuSchema>, run: (commandId: string) => void): void {
  const menus = menuIds.flatMap((menu): MenuItemConstructorOptions[] => {
    const own = commands
      .filter((command) => command.menu === menu)
      .map(({ id, label, accelerator, enabled }) => ({
        id,
        label: label.replaceAll('&', '&&'),
        accelerator,
        enabled,
        registerAccelerator: false,
        click: () => run(id),
      }));
    const native = roles[menu].map((role) => ({ role, label: m[role][language] }));
    const separator = own.length > 0 && native.length > 0 ? [{ type: 'separator' as const }] : [];
    const submenu = [...own, ...separator, ...native];
    return submenu.length > 0 ? [{ label: m[menu][language], submenu }] : [];
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...menus] : menus));
}
