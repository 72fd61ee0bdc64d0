import { afterAll, beforeAll } from 'vitest';
import { startServer, urlVariable } from './launcher/start.ts';

export { startServer };

/** A real server for the enclosing suite. With no settings, one left running by `serve.ts` is used if its variable is set. */
export function useServer(name, settings = undefined, env = undefined) {
  const server = {};
  beforeAll(async () => {
    const url = settings ? undefined : process.env[urlVariable(name)];
    Object.assign(server, url ? { url, port: Number(new URL(url).port) } : await startServer(name, settings, env));
  });
  afterAll(() => server.stop?.());
  return server;
}
