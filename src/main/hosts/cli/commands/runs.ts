import type { CommandGroup } from '../command.ts';

export const runsCommands: CommandGroup = () => {};
