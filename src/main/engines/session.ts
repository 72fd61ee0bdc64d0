import type { DialectId } from '#shared/dialects/ids.ts';
import type { PhysicalName, PhysicalTable } from '#shared/dialects/physical.ts';
import type { EngineId, Target } from '#shared/model/connection.ts';
import type { PublishType } from '#shared/model/table.ts';

/** A target with what it takes to log in. It lives in memory only. */
export interface Endpoint {
  engine: EngineId;
  /** For the Sandbox, `host` is its data folder. */
  target: Target;
  password?: string;
  /** MaxCompute's STS token. */
  securityToken?: string;
}

export interface ServerInfo {
  product: string;
  version: string;
  dialect: DialectId;
  /** The schema or database that takes a table when nothing else places it. */
  defaultSchema?: string;
}

/** Values are the engine's own text, never numbers or dates. */
export interface RowSet {
  columns: string[];
  rows: (string | null)[][];
  truncated: boolean;
  affectedRows?: number;
}

export interface RunOptions {
  /** Aborting cancels the statement on the server. */
  signal?: AbortSignal;
}

export interface InspectScope {
  schema?: string;
  /** Every table of the schema, if absent. */
  names?: string[];
}

export interface EngineSession {
  readonly server: ServerInfo;
  listSchemas(): Promise<string[]>;
  listTables(schema?: string): Promise<(PhysicalName & { type: PublishType })[]>;
  inspect(scopes: InspectScope[], options?: RunOptions): Promise<PhysicalTable[]>;
  query(sql: string, options?: RunOptions & { maxRows?: number }): Promise<RowSet>;
  execute(sql: string, options?: RunOptions): Promise<void>;
  close(): Promise<void>;
}

export type Connect = (endpoint: Endpoint, options?: RunOptions) => Promise<EngineSession>;
