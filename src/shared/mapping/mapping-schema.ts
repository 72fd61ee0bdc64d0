import { z } from 'zod';
import { targetSchema } from '../model/connection-schema.ts';
import { engineIds } from '../model/connection.ts';
import { id } from '../model/table-schema.ts';
import { catalogKinds, conflictPolicies, loadModes, routeIds, unsupportedPolicies, type Mapping } from './mapping.ts';
import { secretKeys } from './routes/route.ts';

// From a bundle it may be a connection's name. It is never a URL, which could hold a password.
const connection = z.string().regex(/^(?!.*:\/\/)./s);
const place = z.union([connection, z.strictObject({ engine: z.enum(engineIds), target: targetSchema })]).optional();
const pairs = z.record(z.string(), z.string());

export const mappingSchema: z.ZodType<Mapping> = z.strictObject({
  id,
  name: z.string().min(1),
  route: z.enum(routeIds),
  to: place,
  database: z.string().optional(),
  schema: z.string().optional(),
  server: z.string(),
  source: z.string(),
  catalog: z.enum(catalogKinds),
  from: place,
  ddl: z.string().optional(),
  scope: z.enum(['all', 'chosen']),
  tables: z.array(z.string()),
  tableIds: z.array(id),
  onConflict: z.enum(conflictPolicies),
  onUnsupported: z.enum(unsupportedPolicies),
  options: pairs
    .refine((options) => !secretKeys.some((key) => key in options), 'A mapping holds no keys or passwords')
    .optional(),
  parameters: pairs.optional(),
  load: z.strictObject({ tableId: id, sql: z.string(), mode: z.enum(loadModes) }).optional(),
});
