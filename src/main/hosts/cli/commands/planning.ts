import type { CommandGroup } from '../command.ts';

export const planningCommands: CommandGroup = () => {};
