import { errorData } from '#shared/errors.ts';
import { serveRpc } from '../../service/rpc-server.ts';
import { Service } from '../../service/service.ts';
import type { BackendMessage, BackendOrder } from './backend.ts';

const port = process.parentPort;
const post = (message: BackendMessage): void => port.postMessage(message);
const service = new Service({ interactive: true });
let server = serveRpc(service, (reply) => post({ reply }));

service.onEvent((event) => {
  if (event.type === 'stateChanged') post({ projectPath: service.project?.path });
});

async function obey(order: BackendOrder): Promise<void> {
  switch (order.type) {
    case 'request':
      return server.receive(order.request);
    case 'open':
      return void (await service.api.app.openProject({ path: order.path }));
    case 'newPage':
      server.detach();
      server = serveRpc(service, (reply) => post({ reply }));
      return;
    case 'quit':
      await service.close();
      process.exit(0);
  }
}

// In turn, so that the page's first question is answered after its project has opened.
let queue = Promise.resolve();
port.on('message', ({ data }) => {
  queue = queue.then(() => obey(data as BackendOrder)).catch((error: unknown) => post({ failure: errorData(error) }));
});
