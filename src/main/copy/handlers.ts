import type { Handlers } from '../service/handlers.ts';

export const handlers: Handlers<'copy'> = {};
