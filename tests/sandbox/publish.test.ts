import { publishSuite } from '../publish/suite.ts';

publishSuite('the Sandbox', {
  target: () => 'sandbox',
  can: { transactions: true, boundViews: true, materializedViews: true, locks: false, shared: false },
  randomRuns: 6,
});
