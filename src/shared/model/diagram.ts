import type { Id } from './id.ts';

/** How much of each table a diagram shows. */
export const detailLevels = ['all', 'keys', 'names'] as const;
export type DetailLevel = (typeof detailLevels)[number];

export const groupColours = ['grey', 'blue', 'green', 'amber', 'red', 'violet'] as const;
export type GroupColour = (typeof groupColours)[number];

interface Placed {
  id: Id;
  x: number;
  y: number;
}

/** Its id is its table's. It outlives a deleted table unseen, so that undoing the deletion puts the table back. */
export type DiagramNode = Placed;

/** A titled frame. Whatever lies inside it belongs to it. */
export interface DiagramGroup extends Placed {
  width: number;
  height: number;
  name: string;
  colour: GroupColour;
}

export interface DiagramNote extends Placed {
  width: number;
  height: number;
  text: string;
}

export interface Diagram {
  id: Id;
  name: string;
  detail: DetailLevel;
  /** Label columns with their display names or comments, where they have them. */
  displayNames?: boolean;
  nodes: DiagramNode[];
  groups: DiagramGroup[];
  notes: DiagramNote[];
}

export function emptyDiagram(id: Id, name: string): Diagram {
  return { id, name, detail: 'all', nodes: [], groups: [], notes: [] };
}
