export const shortcuts = {
  insert: 'Mod+Shift+Enter',
  duplicate: 'Mod+D',
  moveUp: 'Alt+ArrowUp',
  moveDown: 'Alt+ArrowDown',
  delete: 'Mod+Backspace',
} as const;
