import type { Id } from './id.ts';

export interface Diagram {
  id: Id;
  name: string;
  /** Each node's id is its table's. */
  nodes: { id: Id; x: number; y: number }[];
}
