import type { CommandGroup } from '../command.ts';

export const mappingsCommands: CommandGroup = () => {};
