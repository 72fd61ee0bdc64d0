import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, BrowserWindow, nativeTheme, screen } from 'electron';
import { z } from 'zod';
import { placeWindow, smallestWindow } from './placement.ts';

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

function saveState(window: BrowserWindow): void {
  const state: WindowState = { bounds: window.getNormalBounds(), maximized: window.isMaximized() };
  try {
    writeFileSync(statePath(), JSON.stringify(state));
  } catch {
    // A full disk must not keep the window from closing.
  }
}

export function createWindow(): BrowserWindow {
  const last = lastState();
  const displays = screen.getAllDisplays().map(({ workArea }) => workArea);
  const window = new BrowserWindow({
    ...placeWindow(last?.bounds, screen.getPrimaryDisplay().workArea, displays),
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
  if (last?.maximized) window.maximize();
  window.on('close', () => saveState(window));
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  return window;
}
