import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const downloadTimeoutMs = 10 * 60_000;

/** Electron downloads its binary on first use, noisily; a child process keeps that off our terminal. */
async function findElectron(): Promise<string | undefined> {
  try {
    const locator = createRequire(import.meta.url).resolve('electron');
    const { stdout } = await promisify(execFile)(process.execPath, ['-p', 'require(process.argv[1])', locator], {
      timeout: downloadTimeoutMs,
    });
    return stdout.trim().split('\n').at(-1);
  } catch {
    return undefined;
  }
}

/** Runs the desktop app until it quits, or returns why it cannot run here. */
export async function launchDesktop(projectPath: string | undefined): Promise<string | undefined> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return 'There is no display';
  const electron = await findElectron();
  if (!electron) return 'The desktop window needs Electron, which is not available here';
  const packageFolder = fileURLToPath(new URL('../..', import.meta.url));
  // Chromium refuses to start its sandbox as root.
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const child = spawn(electron, [...switches, packageFolder, ...(projectPath ? [projectPath] : [])], {
    stdio: 'inherit',
    env,
  });
  const [code, signal] = (await once(child, 'exit')) as [number | null, string | null];
  return code === 0 || signal === 'SIGINT' || signal === 'SIGTERM' ? undefined : 'The desktop window could not run';
}
