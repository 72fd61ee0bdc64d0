import type { Id } from './id.ts';

/** `submitted` waits for a production publish, which only Dev-Prod mode needs. */
export type TableState = 'draft' | 'modified' | 'submitted' | 'production';

export interface Version {
  tableId: Id;
  number: number;
  remarks: string;
  author: string;
  /** ISO 8601, in UTC. */
  createdAt: string;
  inProduction: boolean;
}
