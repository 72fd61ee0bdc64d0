import type { CommandGroup } from '../command.ts';

export const transferCommands: CommandGroup = () => {};
