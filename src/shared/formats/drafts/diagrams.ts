import { tableFace } from '../../diagram/er-scene.ts';
import { snap, type Box, type Point } from '../../diagram/geometry.ts';
import { put, update, type DocumentChange } from '../../documents/change.ts';
import { emptyDiagram, type Diagram, type DiagramNode } from '../../model/diagram.ts';
import { newId, type Id } from '../../model/id.ts';
import type { Table } from '../../model/table.ts';
import type { Draft } from './draft.ts';

export interface DraftDiagram {
  name: string;
  /** The top left corner of each table, in pixels. */
  nodes: (Point & { draft: Draft | undefined })[];
}

const gap = 32;

/** Cards are not the size of the other tool's, so one that would overlap another moves down. */
function withoutOverlaps(boxes: (Box & { id: Id })[]): DiagramNode[] {
  const floors = new Map<number, number>();
  return boxes
    .toSorted((one, other) => one.y - other.y)
    .map(({ id, x, y: wanted, width, height }) => {
      const strips = Array.from({ length: Math.ceil(width / gap) + 1 }, (_, at) => Math.floor(x / gap) + at);
      const y = snap(Math.max(wanted, ...strips.map((strip) => floors.get(strip) ?? wanted)));
      for (const strip of strips) floors.set(strip, y + height + gap);
      return { id, x, y };
    });
}

/** A diagram of the same name gains the tables that it lacks; what the user has arranged there stays. */
export function diagramChanges(
  drafts: DraftDiagram[],
  imported: Map<Draft | undefined, Table | undefined>,
  existing: Diagram[],
): DocumentChange[] {
  const seen = new Map<string, number>();
  return drafts.flatMap((draft) => {
    const count = (seen.get(draft.name) ?? 0) + 1;
    seen.set(draft.name, count);
    const name = count > 1 ? `${draft.name} (${count})` : draft.name;
    const old = existing.find((diagram) => diagram.name === name);
    const diagram = old ?? emptyDiagram(newId(), name);
    const placed = new Set(diagram.nodes.map((node) => node.id));
    const boxes = draft.nodes.flatMap(({ draft, x, y }) => {
      const table = imported.get(draft);
      if (!table || placed.has(table.id) || !Number.isFinite(x + y)) return [];
      placed.add(table.id);
      const { width, height } = tableFace(table, diagram);
      return { id: table.id, x: snap(x), y, width, height };
    });
    if (boxes.length === 0) return [];
    const after = { ...diagram, nodes: [...diagram.nodes, ...withoutOverlaps(boxes)] };
    return old ? update('diagram', old, after) : put('diagram', after);
  });
}
