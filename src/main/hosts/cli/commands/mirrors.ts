import type { CommandGroup } from '../command.ts';

export const mirrorsCommands: CommandGroup = () => {};
