import type { CommandGroup } from '../command.ts';

export const connectionsCommands: CommandGroup = () => {};
