import { z } from 'zod';
import { jobSchema } from '../job/job-schema.ts';
import { mappingSchema } from '../mapping/mapping-schema.ts';
import { connectionSchema } from '../model/connection-schema.ts';
import { diagramSchema } from '../model/diagram-schema.ts';
import { id, tableSchema } from '../model/table-schema.ts';
import { workspaceModes } from '../model/workspace.ts';
import { definitionSchema } from '../planning/definition-schema.ts';
import type { Collection, Documents } from './collections.ts';
import { collections } from './summarize.ts';

const name = z.string().min(1);

export const documentSchemas: { [C in Collection]: z.ZodType<Documents[C]> } = {
  workspace: z.strictObject({ id, name, mode: z.enum(workspaceModes) }),
  folder: z.strictObject({ id, workspaceId: id, parentId: id.optional(), name }),
  table: tableSchema,
  connection: connectionSchema,
  diagram: diagramSchema,
  mapping: mappingSchema,
  job: jobSchema,
  definition: definitionSchema,
};

export const collection = z.enum(collections);
