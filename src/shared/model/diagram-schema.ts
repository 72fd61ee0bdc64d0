import { z } from 'zod';
import type { Diagram } from './diagram.ts';
import { id } from './table-schema.ts';

export const diagramSchema: z.ZodType<Diagram> = z.strictObject({
  id,
  name: z.string().min(1),
  nodes: z.array(z.strictObject({ id, x: z.number(), y: z.number() })),
});
