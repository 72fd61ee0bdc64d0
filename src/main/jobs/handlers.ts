import { FormworkError } from '#shared/errors.ts';
import { verbatim } from '#shared/text.ts';
import type { Handlers } from '../service/handlers.ts';

const unavailable = (): never => {
  throw new FormworkError('unavailable', verbatim('Jobs cannot run yet.'));
};

export const handlers: Handlers<'jobs'> = {
  run: unavailable,
  preview: unavailable,
  columns: unavailable,
  plan: unavailable,
  split: unavailable,
};
