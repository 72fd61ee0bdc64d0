import { useServer } from '../servers.ts';
import { describeSession } from './session-cases.ts';

const server = useServer('hive1');

describeSession(server, { product: 'Apache Hive', version: /^1\.2/ });
