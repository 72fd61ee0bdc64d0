import { cancelled } from '#shared/errors.ts';

/** Calls `cancel` if the signal aborts while `work` runs. Work that still succeeds keeps its result: it did happen. */
export async function cancellable<Result>(
  signal: AbortSignal | undefined,
  cancel: () => unknown,
  work: () => Promise<Result>,
): Promise<Result> {
  if (signal?.aborted) throw cancelled();
  let cancelling: unknown;
  const onAbort = (): void => void (cancelling = cancel());
  signal?.addEventListener('abort', onAbort);
  try {
    return await work();
  } catch (error) {
    throw signal?.aborted ? cancelled() : error;
  } finally {
    signal?.removeEventListener('abort', onAbort);
    // Or a late cancel request would hit the next statement.
    await cancelling;
  }
}
