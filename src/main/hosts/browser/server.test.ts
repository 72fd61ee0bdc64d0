import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { apiProxy } from '#shared/rpc/api-proxy.ts';
import { RpcClient } from '#shared/rpc/client.ts';
import { pack, unpack } from '#shared/rpc/wire.ts';
import { startBrowserHost } from './server.ts';

async function host() {
  const started = await startBrowserHost(undefined);
  onTestFinished(() => started.close());
  return new URL(started.url);
}

async function connect(url, options) {
  const socket = new WebSocket(new URL('rpc', url), options);
  const client = new RpcClient(
    (request) => socket.send(pack(request)),
    () => {},
  );
  socket.on('message', (bytes) => client.receive(unpack(bytes)));
  await once(socket, 'open');
  return apiProxy(client.dispatch);
}

test('requests without the token, or from another origin or host name, are refused', async () => {
  const url = await host();
  const status = async (address, headers) => (await once(get(address, { headers }), 'response'))[0].resume().statusCode;
  expect(await status(url.origin)).toBe(403);
  expect(await status(url, { host: `elsewhere.test:${url.port}` })).toBe(403);
  await expect(connect(new URL('/wrong/', url))).rejects.toThrow('403');
  await expect(connect(url, { origin: 'http://127.0.0.1:1' })).rejects.toThrow('403');
});

test('calls are validated, and heavy ones run in a thread that can be cancelled', async () => {
  const url = await host();
  const api = await connect(url, { origin: url.origin });
  await expect(api.project.check()).rejects.toMatchObject({ code: 'no-project' });
  await expect(api.app.openProject({ path: 7 })).rejects.toMatchObject({ code: 'bad-request' });
  await expect(api.app.constructor()).rejects.toMatchObject({ code: 'bad-request' });
  const { project, recentProjects } = await api.app.openSample();
  expect(recentProjects).toEqual([{ path: project.path, name: 'Retail sample' }]);

  const controller = new AbortController();
  const cancelledCheck = api.project.check(undefined, { signal: controller.signal });
  controller.abort();
  await expect(cancelledCheck).rejects.toMatchObject({ code: 'cancelled' });
  expect(await api.project.check()).toEqual([]);
});
