import { publishSuite } from '../publish/suite.ts';
import { useServer } from './servers.ts';

const server = useServer('postgres');

publishSuite('PostgreSQL', {
  target: () => server.url,
  can: { transactions: true, boundViews: true, materializedViews: true },
});
