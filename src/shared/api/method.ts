import type { z } from 'zod';
import type { RunningTask } from '../tasks.ts';
import type { Text } from '../text.ts';

export interface Progress {
  text: Text;
  done?: number;
  total?: number;
}

export interface Method<Input extends z.ZodType = z.ZodType, Output = unknown, Update = unknown> {
  input: Input;
  /** Heavy computation: the UI's hosts run it in a thread of its own, which cancelling ends. */
  background: boolean;
  /** While such a call runs, quitting or leaving the project asks first. */
  task?: RunningTask;
  /** Never set; it carries the result and progress types. */
  types?: { output: Output; update: Update };
}

interface MethodBuilder<Input extends z.ZodType> {
  returns<Output, Update = Progress>(): Method<Input, Output, Update>;
}

export function method<Input extends z.ZodType>(
  input: Input,
  { background = false, task }: Partial<Pick<Method, 'background' | 'task'>> = {},
): MethodBuilder<Input> {
  return { returns: () => ({ input, background, task }) };
}
