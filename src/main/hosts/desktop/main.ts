import { join, resolve } from 'node:path';
import { app, dialog, ipcMain, type BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import type { Language } from '#shared/text.ts';
import { Backend } from './backend.ts';
import { channels } from './channels.ts';
import { menuSchema, showMenu } from './menu.ts';
import { m } from './messages.ts';
import { createWindow, pageUrl, registerPageScheme } from './window.ts';

let language: Language = 'en';

function projectIn(argv: string[], folder: string): string | undefined {
  // Run from a checkout, Electron's first argument is the app's folder.
  const path = argv.filter((word) => !word.startsWith('-')).at(process.defaultApp ? 2 : 1);
  return path && resolve(folder, path);
}

async function chooseProjectFile(window: BrowserWindow, purpose: unknown): Promise<string | undefined> {
  const filters = [{ name: m.projectFiles[language], extensions: ['formwork'] }];
  if (purpose === 'open')
    return (await dialog.showOpenDialog(window, { filters, properties: ['openFile'] })).filePaths[0];
  const defaultPath = join(app.getPath('documents'), 'warehouse.formwork');
  return (await dialog.showSaveDialog(window, { filters, defaultPath })).filePath || undefined;
}

function start(firstProject: string | undefined): Backend {
  const window = createWindow();
  const toPage = (channel: string, message: unknown): void => {
    if (!window.isDestroyed()) window.webContents.send(channel, message);
  };
  const fromPage = (event: IpcMainEvent | IpcMainInvokeEvent): boolean => event.senderFrame?.url === pageUrl;
  const backend = new Backend({
    onReply: (reply) => toPage(channels.reply, reply),
    onFailure: ({ text, detail }) =>
      void dialog.showMessageBox(window, { type: 'error', message: text[language], detail }),
    onProject: (path) => path && app.addRecentDocument(path),
  });

  ipcMain.on(
    channels.request,
    (event, request: unknown) => fromPage(event) && backend.send({ type: 'request', request }),
  );
  ipcMain.handle(channels.chooseProjectFile, (event, purpose) => fromPage(event) && chooseProjectFile(window, purpose));
  ipcMain.on(channels.setMenu, (event, message: unknown) => {
    const { data: menu } = menuSchema.safeParse(message);
    if (!menu || !fromPage(event)) return;
    language = menu.language;
    showMenu(menu, (id) => toPage(channels.menuCommand, id));
  });
  window.webContents.on('did-start-loading', () => backend.send({ type: 'newPage' }));
  window.webContents.on('render-process-gone', (_, { reason }) => reason !== 'clean-exit' && window.reload());

  app.on('second-instance', (_event, _argv, _folder, data) => {
    const { project } = data as { project?: string };
    if (project) backend.send({ type: 'open', path: project });
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void backend.quit().then(() => app.exit());
  });

  if (firstProject) backend.send({ type: 'open', path: firstProject });
  void window.loadURL(pageUrl);
  return backend;
}

if (process.env.FORMWORK_HOME) app.setPath('userData', join(process.env.FORMWORK_HOME, 'desktop'));
let project = projectIn(process.argv, process.cwd());
let backend: Backend | undefined;

// macOS hands over a double-clicked file this way, possibly before the app is ready.
app.on('open-file', (event, path) => {
  event.preventDefault();
  if (backend) backend.send({ type: 'open', path });
  else project = path;
});

if (app.requestSingleInstanceLock({ project })) {
  registerPageScheme();
  void app.whenReady().then(() => (backend = start(project)));
} else {
  app.quit();
}
