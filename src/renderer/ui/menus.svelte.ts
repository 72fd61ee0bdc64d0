import type { MenuItem } from './types.ts';

interface OpenMenu {
  items: MenuItem[];
  anchor: DOMRect;
  /** Gets the focus back. */
  opener: Element | null;
}

class Menus {
  open = $state.raw<OpenMenu>();
}

export const menus = new Menus();

/** Opens a menu beneath an element. */
export function showMenu(element: Element, items: MenuItem[]): void {
  menus.open = { items, anchor: element.getBoundingClientRect(), opener: document.activeElement };
}

/** Opens a menu at the pointer: `oncontextmenu={(event) => showContextMenu(event, items)}`. */
export function showContextMenu(event: MouseEvent, items: MenuItem[]): void {
  event.preventDefault();
  event.stopPropagation();
  menus.open = { items, anchor: new DOMRect(event.clientX, event.clientY), opener: document.activeElement };
}
