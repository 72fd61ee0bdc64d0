import { z } from 'zod';
import { id } from '../model/table-schema.ts';
import type { Job } from './job.ts';

export const jobSchema: z.ZodType<Job> = z.strictObject({ id, name: z.string().min(1) });
