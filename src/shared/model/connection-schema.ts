import { z } from 'zod';
import { engineIds, type Connection, type Target } from './connection.ts';
import { id } from './table-schema.ts';

const words = z.string().optional();
const pairs = z.record(z.string(), z.string());

export const targetSchema: z.ZodType<Target, Target> = z.strictObject({
  host: z.string(),
  port: z.int().min(1).max(65535).optional(),
  database: words,
  schema: words,
  schemaMap: z.union([z.literal('keep'), pairs]).optional(),
  user: words,
  passwordVariable: words,
  tls: z.boolean().optional(),
  caCertificate: words,
  options: pairs.optional(),
});

export const connectionSchema: z.ZodType<Connection, Connection> = z.strictObject({
  id,
  name: z.string().min(1),
  engine: z.enum(engineIds),
  prod: targetSchema,
  dev: targetSchema.optional(),
});
