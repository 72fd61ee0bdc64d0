// Keeps one stand-in running until it is interrupted: node tests/stand-ins/serve.ts maxcompute|hologres|dws
import { startServer, urlVariable } from '../engines/launcher/start.ts';
import { startDws } from './dws/server.ts';
import { startHologres } from './hologres/server.ts';
import { startMaxCompute } from './maxcompute/server.ts';

async function postgresUrl(name) {
  return process.env[urlVariable(name)] ?? (await startServer(name)).url;
}

const starters = {
  maxcompute: () => startMaxCompute(),
  hologres: async () => startHologres(await postgresUrl('postgres11')),
  dws: async () => startDws(await postgresUrl('postgres9')),
};

console.log((await starters[process.argv[2]]()).url);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit());
