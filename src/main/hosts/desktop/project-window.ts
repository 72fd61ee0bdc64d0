import { once } from 'node:events';
import { app, ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { Backend } from './backend.ts';
import { channels } from './channels.ts';
import { Dialogs, type StopAnswer } from './dialogs.ts';
import { menuSchema, showMenu } from './menu.ts';
import { m } from './messages.ts';
import { pageUrl } from './page.ts';
import { createWindow } from './window.ts';

/** A page that hangs must not keep its window open for ever. */
const savePatienceMs = 10_000;

const fromPage = (event: IpcMainEvent | IpcMainInvokeEvent): boolean => event.senderFrame?.url === pageUrl;

/** The app's one window, joined to its backend. */
export class ProjectWindow {
  readonly #window = createWindow();
  readonly #dialogs = new Dialogs(this.#window);
  readonly #backend = new Backend({
    onReply: (reply) => this.#toPage(channels.reply, reply),
    onFailure: ({ text, detail }) => void this.#dialogs.showError(text, detail),
    onProject: (path) => app.addRecentDocument(path),
    onGivenUp: () => void this.#dialogs.showError(m.backendKeepsStopping).then(() => app.exit(1)),
  });
  #pageListens = false;
  #leaving = false;

  constructor(projectPath: string | undefined) {
    this.#answerPage();
    this.#window.on('close', (event) => {
      event.preventDefault();
      void this.#leaveProject('stopAndQuit', () => this.#window.destroy());
    });
    if (projectPath) this.#backend.send({ type: 'open', path: projectPath });
    void this.#window.loadURL(pageUrl);
  }

  /** Brings the window to the front, with a project that the system handed over, if any. */
  show(path: string | undefined): void {
    if (this.#window.isDestroyed()) return;
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.focus();
    if (path && path !== this.#backend.projectPath)
      void this.#leaveProject('stopAndLeave', () => this.#backend.send({ type: 'open', path }));
  }

  stopBackend(): Promise<void> {
    return this.#backend.quit();
  }

  #toPage(channel: string, ...message: unknown[]): void {
    if (!this.#window.isDestroyed()) this.#window.webContents.send(channel, ...message);
  }

  #answerPage(): void {
    const runCommand = (id: string, argument?: string): void => this.#toPage(channels.menuCommand, id, argument);
    // Until the page sends its commands, Electron would show a menu of its own.
    showMenu({ language: this.#dialogs.language, commands: [], recentProjects: [] }, runCommand);

    ipcMain.on(channels.request, (event, request: unknown) => {
      if (fromPage(event)) this.#backend.send({ type: 'request', request });
    });
    ipcMain.handle(channels.chooseProjectFile, async (event, purpose) => {
      const path = fromPage(event)
        ? await this.#dialogs.chooseProjectFile(purpose, this.#backend.projectPath)
        : undefined;
      if (path) this.#backend.send({ type: 'allow', path });
      return path;
    });
    ipcMain.on(channels.setMenu, (event, message: unknown) => {
      const { data: menu } = menuSchema.safeParse(message);
      if (!menu || !fromPage(event)) return;
      this.#pageListens = true;
      this.#dialogs.language = menu.language;
      showMenu(menu, runCommand);
    });
    this.#window.webContents
      .on('did-navigate', () => this.#backend.send({ type: 'newPage' }))
      .on('render-process-gone', (_, { reason }) => {
        this.#pageListens = false;
        if (reason !== 'clean-exit') this.#window.reload();
      });
  }

  async #leaveProject(answer: StopAnswer, leave: () => void): Promise<void> {
    if (this.#leaving) return;
    this.#leaving = true;
    try {
      const [task] = this.#backend.tasks;
      if (task && !(await this.#dialogs.confirmStop(task, answer))) return;
      if ((await this.#saveEdits()) || (await this.#dialogs.confirmDiscard())) leave();
    } finally {
      this.#leaving = false;
    }
  }

  async #saveEdits(): Promise<boolean> {
    if (!this.#pageListens) return true;
    const answer = once(ipcMain, channels.editsSaved, { signal: AbortSignal.timeout(savePatienceMs) });
    this.#toPage(channels.saveEdits);
    return answer.then(
      ([, saved]) => saved === true,
      () => false,
    );
  }
}
