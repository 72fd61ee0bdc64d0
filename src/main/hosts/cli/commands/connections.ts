import { Option, type Command } from 'commander';
import { environments } from '#shared/model/connection.ts';
import { offlineKinds } from '#shared/model/table.ts';
import { encodingOption, projectCommand, repeatable, tableOption, type CommandGroup } from '../command.ts';
import type { PullOptions } from '../pull-action.ts';
import type { SqlOptions } from '../sql-action.ts';

type Actions = typeof import('../connection-actions.ts');

function action<Name extends keyof Actions>(name: Name): (...values: unknown[]) => Promise<void> {
  return async (...values) => {
    const actions = await import('../connection-actions.ts');
    await (actions[name] as (...values: unknown[]) => Promise<void>)(...values);
  };
}

function environmentOption(): Option {
  return new Option('--env <env>', "which of a connection's targets").choices(environments);
}

const targetHelp = "a connection's name, sandbox, or a URL";

export const connectionsCommands: CommandGroup = (program) => {
  const connection = program.command('connection').description('manage named connections');
  projectCommand(connection, 'add', 'save a connection; a password goes to the keychain, never into the project')
    .argument('<name>', 'what to call it')
    .argument('[url]', 'the production target, such as postgres://user@host/database?schema=dw')
    .option('--url <url>', 'the same as the argument')
    .option('--dev <url>', 'the development target')
    .option('--password-env <variable>', 'read the password from this environment variable at each use')
    .option('--dev-password-env <variable>', 'the same for development, if it differs')
    .addOption(new Option('--password-stdin', 'read the password from standard input').conflicts('passwordEnv'))
    .option('--replace', 'change the connection if it exists')
    .action(action('add'));
  projectCommand(connection, 'list', 'list the connections').action(action('list'));
  projectCommand(connection, 'test', 'log in and report the server')
    .argument('<target>', targetHelp)
    .addOption(environmentOption())
    .action(action('test'));
  projectCommand(connection, 'trust', "allow a connection's password variables to be sent to its hosts")
    .argument('<name>', 'the connection')
    .action(action('trust'));
  projectCommand(connection, 'remove', 'remove a connection and forget its passwords')
    .argument('<name>', 'the connection')
    .action(action('remove'));

  projectCommand(program, 'pull', "read a database's tables into the model")
    .requiredOption('--from <target>', targetHelp)
    .addOption(tableOption())
    .addOption(repeatable('--schema <name>', 'only this schema or database; may be repeated'))
    .addOption(environmentOption())
    .addOption(new Option('--kind <kind>', 'the kind of new tables; by default guessed').choices(offlineKinds))
    .addOption(new Option('--prefer <side>', 'for tables with unpublished edits').choices(['mine', 'theirs']))
    .option('--dry-run', 'show what would change, and change nothing')
    .action(async (path: string, options: PullOptions) =>
      (await import('../pull-action.ts')).pullAction(path, options),
    );

  projectCommand(program, 'sql', 'run SQL and print the results')
    .argument('[sql]', 'statements; by default read from standard input')
    .requiredOption('--to <target>', targetHelp)
    .addOption(environmentOption())
    .option('--file <file>', 'read the statements from a file')
    .addOption(encodingOption())
    .addOption(new Option('--csv', 'print results as CSV').conflicts('json'))
    .option('--raw', 'in CSV, put no apostrophe before text that a spreadsheet would run as a formula')
    .option('--max-rows <count>', 'fail if a result has more rows than this', '100000')
    .action(async (path: string, sql: string | undefined, options: SqlOptions, command: Command) =>
      (await import('../sql-action.ts')).sqlAction(path, sql, options, command),
    );
};
