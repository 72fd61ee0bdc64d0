import { extname } from 'node:path';

/** `NAME.worker.ts` lies beside the module that starts it, in the source and in the build. */
export function workerUrl(moduleUrl: string, name: string): URL {
  return new URL(`${name}.worker${extname(moduleUrl)}`, moduleUrl);
}
