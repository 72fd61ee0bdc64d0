import type { CommandGroup } from '../command.ts';

export const publishCommands: CommandGroup = () => {};
