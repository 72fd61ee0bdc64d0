import { useServer } from '../servers.ts';
import { describeSession } from './session-cases.ts';

const server = useServer('hive2');

describeSession(server, { product: 'Apache Hive', version: /^2\.3/, runsJobs: false });
