import type { Handlers } from '../service/handlers.ts';

function unavailable(): never {
  throw new Error('Publishing is not available.');
}

export const handlers: Handlers<'publish'> = {
  plan: unavailable,
  run: unavailable,
  takeDrift: unavailable,
  startingQuery: unavailable,
  history: () => [],
  record: unavailable,
};
