import { z } from 'zod';
import { id } from '../model/table-schema.ts';
import type { BusMatrix } from '../planning/bus-matrix.ts';
import type { Use } from '../planning/usage.ts';
import { manyDocuments, method } from './method.ts';

export const planningApi = {
  /** The tables and columns that refer to a definition or to a lookup table. */
  uses: method(z.object({ id }), { surveys: true }).returns<Use[]>(),
  /** Brings the columns that refer to a standard into line with it, as one undo step. */
  applyStandard: method(z.object({ id }), {
    edits: true,
    isLong: (_, size) => size.tables() > manyDocuments,
  }).returns<void>(),
  busMatrix: method(z.void(), { surveys: true }).returns<BusMatrix>(),
};
