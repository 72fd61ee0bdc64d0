import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const cliSource = fileURLToPath(new URL('../../src/main/hosts/cli/main.ts', import.meta.url));

/** Runs the command line from source, in a process of its own. */
export function formwork(args, { env = {}, cwd = undefined, input = '' } = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, cwd, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [cliSource, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr, json: () => JSON.parse(stdout) }),
    );
    child.stdin.end(input);
  });
}
