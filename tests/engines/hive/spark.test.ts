import { useServer } from '../servers.ts';
import { describeSession } from './session-cases.ts';

const server = useServer('spark');

describeSession(server, { product: 'Spark SQL', version: /^3\.5/ });
