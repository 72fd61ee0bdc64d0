import { verbatim } from '../text.ts';
import type { EngineDescriptor } from './descriptor.ts';

export const hive: EngineDescriptor = {
  id: 'hive',
  label: verbatim('Hive / Spark'),
  schemes: ['hive', 'hive2', 'spark'],
  dialect: 'hive',
  defaultPort: 10000,
  defaultDatabase: 'default',
  hasSchemas: false,
  options: [],
};
