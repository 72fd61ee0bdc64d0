export const channels = {
  request: 'request',
  reply: 'reply',
  chooseProjectFile: 'choose-project-file',
  setMenu: 'set-menu',
  menuCommand: 'menu-command',
} as const;
