import type { LucideIcon } from '@lucide/svelte';

export type Icon = LucideIcon;

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger' | 'info';

export interface Choice<Value = string> {
  value: Value;
  label: string;
  /** Secondary words, shown dimmed and searched too. */
  detail?: string;
  icon?: Icon;
  iconColor?: string;
  count?: number;
  disabled?: boolean;
}

export interface MenuAction {
  label: string;
  icon?: Icon;
  iconColor?: string;
  /** Such as `Mod+Shift+P`. Shown, not bound. */
  shortcut?: string;
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  run?: () => unknown;
  items?: MenuItem[];
}

export type MenuItem = MenuAction | 'separator';
