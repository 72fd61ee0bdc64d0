import { verbatim } from '../text.ts';
import type { EngineDescriptor } from './descriptor.ts';

const accessKey = { user: verbatim('AccessKey ID'), password: verbatim('AccessKey Secret') };

export const maxcompute: EngineDescriptor = {
  id: 'maxcompute',
  label: verbatim('MaxCompute'),
  schemes: ['maxcompute', 'odps'],
  dialect: 'maxcompute',
  requiresDatabase: true,
  hasSchemas: true,
  tlsByDefault: true,
  takesSecurityToken: true,
  fieldLabels: { ...accessKey, host: verbatim('Endpoint'), database: { en: 'Project', zh: '项目' } },
  options: [],
};

export const hologres: EngineDescriptor = {
  id: 'hologres',
  label: verbatim('Hologres'),
  schemes: ['hologres'],
  dialect: 'hologres',
  defaultPort: 80,
  requiresDatabase: true,
  hasSchemas: true,
  defaultSchema: 'public',
  fieldLabels: accessKey,
  options: [],
};

export const dws: EngineDescriptor = {
  id: 'dws',
  label: verbatim('GaussDB(DWS)'),
  schemes: ['dws'],
  dialect: 'dws',
  defaultPort: 8000,
  defaultDatabase: 'gaussdb',
  hasSchemas: true,
  defaultSchema: 'public',
  options: [],
};
