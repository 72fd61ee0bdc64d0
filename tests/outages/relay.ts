import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * A loopback port that passes traffic on to a server, until the request at which it is set to fail. That request still
 * arrives, and its answer does not. `drop` cuts every connection and each new one, `hang` leaves them all unanswered,
 * and `stall` leaves only that one connection so.
 */
export async function startRelay(serverUrl) {
  const upstream = new URL(serverUrl);
  const lines = new Set();
  const failed = [];
  let plan, outage;

  function fail(line) {
    const { fault, onFault } = plan;
    plan = undefined;
    if (fault !== 'stall') outage = fault;
    for (const one of outage ? lines : [line]) {
      one.isSilent = true;
      failed.push(one);
      if (fault === 'drop') one.client.destroy();
    }
    onFault();
  }

  // Half open, since a hung server does not answer a goodbye either.
  const listener = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    if (outage === 'drop') return client.destroy();
    const server = connect({ host: upstream.hostname, port: Number(upstream.port), noDelay: true });
    const line = { client, isSilent: outage === 'hang', served: new Promise((resolve) => server.on('close', resolve)) };
    lines.add(line);
    for (const socket of [client, server]) socket.on('error', () => {});
    client.on('end', () => server.end()).on('close', () => (lines.delete(line), server.end()));
    server.on('data', (bytes) => line.isSilent || client.write(bytes)).on('close', () => line.isSilent || client.end());
    client.on('data', (bytes) => {
      if (line.isSilent) return;
      server.write(bytes);
      if (relay.requests++ === plan?.at) fail(line);
    });
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');

  const relay = {
    url: serverUrl.replace(`:${upstream.port}`, `:${listener.address().port}`),
    requests: 0,
    /** Counts requests from 0 again. Resolves when the fault has happened. */
    failAt(at, fault) {
      relay.requests = 0;
      return new Promise((onFault) => (plan = { at, fault, onFault }));
    },
    /** Resolves once the server has finished with the connections that failed. */
    async mend() {
      plan = outage = undefined;
      relay.requests = 0;
      for (const { client, isSilent } of lines) if (isSilent) client.destroy();
      await Promise.all(failed.splice(0).map(({ served }) => served));
    },
    stop() {
      listener.close();
      for (const { client } of lines) client.destroy();
    },
  };
  return relay;
}
