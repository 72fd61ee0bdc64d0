import { join, resolve } from 'node:path';
import { app } from 'electron';
import { registerPageScheme, servePage } from './page.ts';
import { ProjectWindow } from './project-window.ts';

function projectArgument(): string | undefined {
  // Run from a checkout, Electron's first argument is the app's folder.
  const path = process.argv.filter((word) => !word.startsWith('-')).at(process.defaultApp ? 2 : 1);
  return path && resolve(path);
}

let firstProject = projectArgument();
let window: ProjectWindow | undefined;

function show(project: string | undefined): void {
  if (window) window.show(project);
  else firstProject = project ?? firstProject;
}

// macOS hands over a double-clicked file this way, possibly before the app is ready.
app.on('open-file', (event, path) => {
  event.preventDefault();
  show(path);
});
app.on('second-instance', (_event, _argv, _folder, data) => show((data as { project?: string }).project));
app.on('window-all-closed', () => app.quit());
app.once('will-quit', (event) => {
  if (!window) return;
  event.preventDefault();
  void window.stopBackend().then(() => app.exit());
});

if (process.env.FORMWORK_HOME) app.setPath('userData', join(process.env.FORMWORK_HOME, 'desktop'));
if (app.requestSingleInstanceLock({ project: firstProject })) {
  registerPageScheme();
  void app.whenReady().then(() => {
    servePage();
    window = new ProjectWindow(firstProject);
  });
} else {
  app.quit();
}
