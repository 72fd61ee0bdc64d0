import { z } from 'zod';
import { id } from '../model/table-schema.ts';
import type { Definition } from './definition.ts';

export const definitionSchema: z.ZodType<Definition> = z.strictObject({ id, name: z.string().min(1) });
