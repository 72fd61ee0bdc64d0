import type { ServerError } from '../postgres/link.ts';
import type { RowSet } from '../session.ts';

export interface Request {
  sql: string;
  maxRows?: number;
}

export type Reply = { inTransaction: boolean } & ({ result: RowSet } | { error: ServerError });
