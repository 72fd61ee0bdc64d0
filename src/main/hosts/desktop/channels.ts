export const channels = {
  request: 'request',
  reply: 'reply',
  chooseProjectFile: 'choose-project-file',
  setMenu: 'set-menu',
  menuCommand: 'menu-command',
  saveEdits: 'save-edits',
  editsSaved: 'edits-saved',
} as const;
