import type { CommandGroup } from '../command.ts';

export const copyCommands: CommandGroup = () => {};
