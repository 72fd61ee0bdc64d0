// Keeps one server running until it is interrupted: node tests/engines/serve.ts postgres
import { startServer, urlVariable } from './launcher/start.ts';

const name = process.argv[2];
const server = await startServer(name);
console.log(`export ${urlVariable(name)}=${server.url}`);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, server.stop);
