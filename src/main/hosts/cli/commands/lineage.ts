import type { CommandGroup } from '../command.ts';

export const lineageCommands: CommandGroup = () => {};
