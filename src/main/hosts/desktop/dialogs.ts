import { join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import { stopQuestion, type RunningTask } from '#shared/tasks.ts';
import type { Language, Text } from '#shared/text.ts';
import { m } from './messages.ts';

export type StopAnswer = 'stopAndQuit' | 'stopAndLeave';

/** The native dialogs of one window, in the language that its page shows. */
export class Dialogs {
  language: Language = app.getLocale().startsWith('zh') ? 'zh' : 'en';
  readonly #window: BrowserWindow;

  constructor(window: BrowserWindow) {
    this.#window = window;
  }

  async chooseProjectFile(purpose: unknown): Promise<string | undefined> {
    const filters = [{ name: m.projectFiles[this.language], extensions: ['formwork'] }];
    if (purpose === 'open')
      return (await dialog.showOpenDialog(this.#window, { filters, properties: ['openFile'] })).filePaths[0];
    const defaultPath = join(app.getPath('documents'), 'warehouse.formwork');
    return (await dialog.showSaveDialog(this.#window, { filters, defaultPath })).filePath || undefined;
  }

  async confirmStop(task: RunningTask, answer: StopAnswer): Promise<boolean> {
    const { language } = this;
    const { response } = await dialog.showMessageBox(this.#window, {
      type: 'warning',
      message: stopQuestion[task][language],
      detail: stopQuestion.consequence[language],
      buttons: [stopQuestion.wait[language], stopQuestion[answer][language]],
      defaultId: 0,
      cancelId: 0,
      noLink: true,
    });
    return response === 1;
  }

  async showError(text: Text, detail?: string): Promise<void> {
    if (this.#window.isDestroyed()) return;
    await dialog.showMessageBox(this.#window, { type: 'error', message: text[this.language], detail });
  }
}
