import { describe } from 'vitest';
import { publishSuite } from '../publish/suite.ts';
import { useServer } from './servers.ts';

describe.each(['mysql', 'mysql57', 'mariadb'])('%s', (name) => {
  const server = useServer(name);
  publishSuite(name, { target: () => server.url, can: { checks: name !== 'mysql57' }, randomRuns: 12 });
});
