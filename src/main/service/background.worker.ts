import { parentPort, workerData } from 'node:worker_threads';
import { Project } from '../project/project.ts';
import { serveRpc } from './rpc-server.ts';
import { Service } from './service.ts';

const service = new Service({ project: Project.join(workerData as string) });
const server = serveRpc(service, (reply) => {
  if (reply.type !== 'event') parentPort?.postMessage(reply);
});
parentPort?.on('message', (request) => server.receive(request));
