import { z } from 'zod';
import { id } from '../model/table-schema.ts';
import type { Mapping } from './mapping.ts';

export const mappingSchema: z.ZodType<Mapping> = z.strictObject({ id, name: z.string().min(1) });
