import { describe } from 'vitest';
import { planningCases } from '../planning/suite.ts';
import { useServer } from './servers.ts';

describe.each(['mysql', 'spark'])('%s', (name) => {
  const server = useServer(name);
  planningCases(() => server.url);
});
