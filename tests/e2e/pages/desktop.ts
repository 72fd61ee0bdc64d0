/** The desktop app's main process. Native dialogs cannot be clicked from here, so their answers are planted. */
export class Desktop {
  constructor(app) {
    this.host = app.host;
  }

  inMain(work, argument) {
    return this.host.electron.evaluate(work, argument);
  }

  /** `clickMenu('File', 'Open recent', path)`. Resolves to whether there was such an item, and it was enabled. */
  clickMenu(...labels) {
    return this.inMain(({ Menu }, labels) => {
      let item = { submenu: Menu.getApplicationMenu() };
      for (const label of labels) item = item?.submenu.items.find((each) => each.label.replace('&', '') === label);
      if (item?.enabled) item.click();
      return Boolean(item?.enabled);
    }, labels);
  }

  chooseInFileDialogs(path) {
    return this.inMain(({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({ filePaths: [path] });
      dialog.showSaveDialog = async () => ({ filePath: path });
    }, path);
  }

  answerQuestions(button) {
    return this.inMain(({ dialog }, button) => {
      globalThis.questions ??= [];
      dialog.showMessageBox = async (_, { message, buttons = [] }) => {
        globalThis.questions.push(message);
        return { response: buttons.indexOf(button) };
      };
    }, button);
  }

  questions() {
    return this.inMain(() => globalThis.questions);
  }

  bounds() {
    return this.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  }

  askToQuit() {
    return this.inMain(({ app }) => void setImmediate(() => app.quit()));
  }

  async quit() {
    await this.askToQuit();
    await this.host.exited;
  }

  killBackend() {
    return this.inMain(({ app }) => {
      const backend = app.getAppMetrics().find(({ name, serviceName }) => [name, serviceName].includes('Formwork'));
      process.kill(backend.pid, 'SIGKILL');
    });
  }
}
