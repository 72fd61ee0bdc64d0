import { fileURLToPath } from 'node:url';
import { BrowserWindow, nativeTheme, net, protocol, session } from 'electron';
import { contentSecurityPolicy } from '../content-policy.ts';

const scheme = 'formwork';
export const pageUrl = `${scheme}://app/index.html`;

/** Must run before the app is ready. A scheme of our own keeps the page away from `file:` addresses. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme, privileges: { standard: true, secure: true, codeCache: true } }]);
}

async function servePage(request: Request): Promise<Response> {
  const folder = new URL('../renderer/', import.meta.url);
  const file = new URL(`.${new URL(request.url).pathname}`, folder);
  if (!file.href.startsWith(folder.href) || /%2f|%5c/i.test(file.pathname)) return new Response(null, { status: 404 });
  const { body, headers } = await net.fetch(file.href);
  return new Response(body, {
    headers: { 'Content-Type': headers.get('Content-Type') ?? '', 'Content-Security-Policy': contentSecurityPolicy },
  });
}

export function createWindow(): BrowserWindow {
  protocol.handle(scheme, servePage);
  session.defaultSession.setPermissionRequestHandler((_, permission, answer) =>
    answer(permission.startsWith('clipboard')),
  );
  const window = new BrowserWindow({
    title: 'Formwork',
    width: 1360,
    height: 860,
    minWidth: 900,
    minHeight: 560,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
    webPreferences: {
      preload: fileURLToPath(new URL('../preload/preload.cjs', import.meta.url)),
      sandbox: true,
      contextIsolation: true,
      // The spell checker would download dictionaries.
      spellcheck: false,
    },
  });
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  return window;
}
