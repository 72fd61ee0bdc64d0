import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import { z } from 'zod';
import { placeWindow, smallestWindow, withoutCreep } from './placement.ts';

const stateSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
  maximized: z.boolean(),
});
type WindowState = z.infer<typeof stateSchema>;

const statePath = (): string => join(app.getPath('userData'), 'window.json');

function lastState(): WindowState | undefined {
  try {
    return stateSchema.parse(JSON.parse(readFileSync(statePath(), 'utf8')));
  } catch {
    return undefined;
  }
}

function saveState(window: BrowserWindow, placed: Rectangle): void {
  const state: WindowState = {
    bounds: withoutCreep(window.getNormalBounds(), placed),
    maximized: window.isMaximized(),
  };
  try {
    writeFileSync(statePath(), JSON.stringify(state));
  } catch {
    // A full disk must not keep the window from closing.
  }
}

export function createWindow(): BrowserWindow {
  const last = lastState();
  const displays = screen.getAllDisplays().map(({ workArea }) => workArea);
  const placed = placeWindow(last?.bounds, screen.getPrimaryDisplay().workArea, displays);
  const window = new BrowserWindow({
    ...placed,
    minWidth: smallestWindow.width,
    minHeight: smallestWindow.height,
    title: 'Formwork',
    icon: fileURLToPath(new URL('../../resources/icon.png', import.meta.url)),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
    webPreferences: {
      preload: fileURLToPath(new URL('../preload/preload.cjs', import.meta.url)),
      sandbox: true,
      contextIsolation: true,
      // The spell checker would download dictionaries.
      spellcheck: false,
    },
  });
  app.setAboutPanelOptions({ applicationName: 'Formwork', applicationVersion: app.getVersion() });
  if (last?.maximized) window.maximize();
  window.on('close', () => saveState(window, placed));
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  return window;
}
