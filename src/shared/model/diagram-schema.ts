import { z } from 'zod';
import { detailLevels, groupColours, type Diagram } from './diagram.ts';
import { id } from './table-schema.ts';

const placed = { id, x: z.number(), y: z.number() };
const sized = { ...placed, width: z.number().positive(), height: z.number().positive() };

export const diagramSchema: z.ZodType<Diagram> = z.strictObject({
  id,
  name: z.string().min(1),
  detail: z.enum(detailLevels),
  displayNames: z.boolean().optional(),
  nodes: z.array(z.strictObject(placed)),
  groups: z.array(z.strictObject({ ...sized, name: z.string(), colour: z.enum(groupColours) })),
  notes: z.array(z.strictObject({ ...sized, text: z.string() })),
});
