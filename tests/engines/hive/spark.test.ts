import { publishSuite } from '../../publish/suite.ts';
import { useServer } from '../servers.ts';
import { describeSession } from './session-cases.ts';
import { describeStorage } from './storage-cases.ts';
import { publishEngine } from './support.ts';

const server = useServer('spark');
const engine = publishEngine(server);

describeSession(server, { product: 'Spark SQL', version: /^3\.5/ });
publishSuite('Spark 3.5', engine);
describeStorage(
  engine,
  [{ format: 'TEXTFILE' }, { format: 'ORC' }, { format: 'PARQUET' }, { using: 'parquet' }, { using: 'csv' }].map(
    (options) => [options, ['add']],
  ),
);
