import Keyboard from '@lucide/svelte/icons/keyboard';
import PanelBottom from '@lucide/svelte/icons/panel-bottom';
import PanelLeft from '@lucide/svelte/icons/panel-left';
import PanelRight from '@lucide/svelte/icons/panel-right';
import Redo from '@lucide/svelte/icons/redo-2';
import Search from '@lucide/svelte/icons/search';
import Settings from '@lucide/svelte/icons/settings';
import SunMoon from '@lucide/svelte/icons/sun-moon';
import Undo from '@lucide/svelte/icons/undo-2';
import {
  appearance,
  desktop,
  documents,
  layout,
  project,
  t,
  tabs,
  type Command,
  type Feature,
} from '../state/index.ts';
import { saving } from '../state/documents.svelte.ts';
import { session } from '../state/session.svelte.ts';
import { commitTyping } from '../state/typing.ts';
import { openDialog, toast } from '../ui/index.ts';
import { m } from './messages.ts';
import Palette from './Palette.svelte';
import { focusNextRegion } from './regions.ts';
import { revert } from './undo.ts';

const hasTab = (): boolean => tabs.active !== undefined;

/** A browser keeps the usual keys for its own tabs. */
const tabKeys = (usual: string, inBrowser: string): string[] => (desktop ? [usual, inBrowser] : [inBrowser]);

async function openPalette(query: string): Promise<void> {
  const run = await openDialog(Palette, { query });
  await run?.();
}

async function save(): Promise<void> {
  commitTyping();
  await documents.settled();
  toast(t(m.savesItself));
}

const tabCommands: Command[] = [
  {
    id: 'tabs.close',
    label: m.closeTab,
    shortcut: tabKeys('Mod+W', 'Alt+W'),
    menu: 'view',
    enabled: hasTab,
    run: () => tabs.active && tabs.close(tabs.active),
  },
  {
    id: 'tabs.closeOthers',
    label: m.closeOtherTabs,
    enabled: () => tabs.all.length > 1,
    run: () => tabs.close(...tabs.all.filter((tab) => tab !== tabs.active)),
  },
  { id: 'tabs.closeAll', label: m.closeAllTabs, enabled: hasTab, run: () => tabs.close(...tabs.all) },
  { id: 'tabs.reopen', label: m.reopenTab, shortcut: tabKeys('Mod+Shift+T', 'Alt+Shift+W'), run: () => tabs.reopen() },
  {
    id: 'tabs.next',
    label: m.nextTab,
    shortcut: tabKeys('Ctrl+Tab', 'Alt+]'),
    menu: 'view',
    enabled: hasTab,
    run: () => tabs.step(1),
  },
  {
    id: 'tabs.previous',
    label: m.previousTab,
    shortcut: tabKeys('Ctrl+Shift+Tab', 'Alt+['),
    menu: 'view',
    enabled: hasTab,
    run: () => tabs.step(-1),
  },
];

export default {
  commands: [
    {
      id: 'edit.undo',
      label: m.undo,
      icon: Undo,
      shortcut: 'Mod+Z',
      menu: 'edit',
      enabled: () => project.history.undo !== undefined || saving.unsavedEdits > 0,
      run: () => revert('undo'),
    },
    {
      id: 'edit.redo',
      label: m.redo,
      icon: Redo,
      shortcut: ['Mod+Shift+Z', 'Mod+Y'],
      menu: 'edit',
      run: () => revert('redo'),
    },
    { id: 'edit.save', label: m.save, shortcut: 'Mod+S', hidden: true, run: save },
    {
      id: 'palette.open',
      label: m.goTo,
      icon: Search,
      shortcut: ['Mod+K', 'Mod+P'],
      menu: 'view',
      hidden: true,
      withoutProject: true,
      run: () => openPalette(''),
    },
    {
      id: 'palette.commands',
      label: m.allCommands,
      shortcut: 'Mod+Shift+P',
      menu: 'view',
      hidden: true,
      withoutProject: true,
      run: () => openPalette('>'),
    },
    {
      id: 'view.sidebar',
      label: m.toggleSidebar,
      icon: PanelLeft,
      shortcut: 'Mod+B',
      menu: 'view',
      run: () => (layout.sidebar.open = !layout.sidebar.open),
    },
    {
      id: 'view.dock',
      label: m.toggleDock,
      icon: PanelBottom,
      shortcut: 'Mod+J',
      menu: 'view',
      run: () => layout.togglePane('dock'),
    },
    {
      id: 'view.inspector',
      label: m.toggleInspector,
      icon: PanelRight,
      shortcut: 'Mod+Alt+B',
      menu: 'view',
      enabled: () => layout.panels('inspector').length > 0,
      run: () => layout.togglePane('inspector'),
    },
    { id: 'view.nextRegion', label: m.nextRegion, shortcut: 'F6', hidden: true, run: focusNextRegion },
    ...tabCommands,
    {
      id: 'settings.theme',
      label: m.switchTheme,
      icon: SunMoon,
      menu: 'view',
      withoutProject: true,
      run: () => session.changeSettings({ theme: appearance.theme === 'dark' ? 'light' : 'dark' }),
    },
    {
      id: 'settings.open',
      label: m.openSettings,
      icon: Settings,
      shortcut: 'Mod+,',
      menu: 'edit',
      withoutProject: true,
      run: async () => openDialog((await import('./SettingsDialog.svelte')).default, {}),
    },
    {
      id: 'help.shortcuts',
      label: m.shortcuts,
      icon: Keyboard,
      shortcut: 'F1',
      menu: 'help',
      withoutProject: true,
      run: async () => openDialog((await import('./ShortcutsDialog.svelte')).default, {}),
    },
  ],
} satisfies Feature;
