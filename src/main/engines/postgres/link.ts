import { StatementError } from '../failures.ts';
import type { RowSet, RunOptions } from '../session.ts';

export interface QueryOptions extends RunOptions {
  maxRows?: number;
}

/** The way to one PostgreSQL backend, over a socket or embedded. */
export interface Link {
  /** Gives the last statement's result. With `maxRows`, `sql` is one statement and reading stops there. */
  query(sql: string, options?: QueryOptions): Promise<RowSet>;
  close(): Promise<void>;
}

export interface ServerError {
  message: string;
  code?: string;
  detail?: string;
  hint?: string;
}

const lockNotAvailable = '55P03';

export function statementError({ message, code, detail, hint }: ServerError): StatementError {
  const lines = [message, detail, hint].filter(Boolean);
  return new StatementError(lines.join('\n'), code, { waitedForLock: code === lockNotAvailable });
}

/** For a query that asked for one row more than it wants, to learn whether there are more. */
export function limitRows(result: Omit<RowSet, 'truncated'>, maxRows = Infinity): RowSet {
  const truncated = result.rows.length > maxRows;
  return { ...result, rows: truncated ? result.rows.slice(0, maxRows) : result.rows, truncated };
}
