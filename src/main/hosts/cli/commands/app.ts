import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { interruption, print, type CommandGroup, type CommonOptions } from '../command.ts';

function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(value);
}

async function serve(path: string | undefined, options: CommonOptions & { port?: number }): Promise<void> {
  const { startBrowserHost } = await import('../../browser/server.ts');
  const host = await startBrowserHost(path && resolve(path), options.port);
  const stopped = once(interruption(), 'abort');
  print(options, { url: host.url }, () => [host.url]);
  await stopped;
  await host.close();
}

export const appCommands: CommandGroup = (program) => {
  program
    .usage('[project] | <command> [options]')
    .argument('[project]', 'open the desktop app on this project file')
    .action(async (path: string | undefined, options: CommonOptions) => {
      if (path && !existsSync(path) && !path.endsWith('.formwork')) {
        program.error(`error: '${path}' is neither a command nor a project file`);
      }
      if (program.args.length > 1) program.error(`error: '${path}' is not a command, and the command comes first`);
      const { launchDesktop } = await import('../launch-desktop.ts');
      const obstacle = await launchDesktop(path && resolve(path));
      if (!obstacle) return;
      process.stderr.write(`${obstacle}, so Formwork is served for a browser. Open this address:\n`);
      await serve(path, options);
    });

  program
    .command('serve')
    .description('serve the same UI for a browser, and print its address')
    .argument('[project]', 'project file')
    .option('--port <number>', 'port on 127.0.0.1 (default: any free one)', parsePort)
    .option('--json', 'print JSON')
    .action(serve);
};
