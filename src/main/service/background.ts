import { Worker } from 'node:worker_threads';
import type { CallOptions } from '#shared/api.ts';
import { cancelled } from '#shared/errors.ts';
import { RpcClient } from '#shared/rpc/client.ts';
import type { Reply } from '#shared/rpc/protocol.ts';
import { workerUrl } from '../workers.ts';

interface Call {
  area: string;
  name: string;
  input: unknown;
}

/** Runs one call in a thread with its own connection. Ending the thread rolls back whatever it had not committed. */
export async function runInBackground(
  projectPath: string,
  { area, name, input }: Call,
  { signal, onProgress }: CallOptions,
): Promise<unknown> {
  signal?.throwIfAborted();
  const worker = new Worker(workerUrl(import.meta.url, 'background'), { workerData: projectPath });
  const client = new RpcClient(
    (request) => worker.postMessage(request),
    () => {},
  );
  worker.on('message', (reply: Reply) => client.receive(reply));
  const finished = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      worker.on('error', reject);
      signal?.addEventListener('abort', () => reject(cancelled()), { signal: finished.signal });
      client.dispatch(area, name, input, { onProgress }).then(resolve, reject);
    });
  } finally {
    finished.abort();
    await worker.terminate();
  }
}
