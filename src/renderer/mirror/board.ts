import { nearLinks, type LinkChange } from '#shared/mirror/associate.ts';
import { resolveLink, type ResolvedLink, type Sources } from '#shared/mirror/links.ts';
import type { Id } from '#shared/model/id.ts';
import { mirrorSides, type Column, type MirrorSide, type Table } from '#shared/model/table.ts';

export const lanes = ['streaming', 'mirror', 'offline'] as const;
export type Lane = (typeof lanes)[number];

/** One row of one card. */
export interface Spot {
  lane: Lane;
  id: Id;
}

export function perLane<Value>(valueOf: (lane: Lane) => Value): Record<Lane, Value> {
  return { streaming: valueOf('streaming'), mirror: valueOf('mirror'), offline: valueOf('offline') };
}

interface Side {
  /** By field. Empty while the side has no table. */
  links: Map<Id, ResolvedLink>;
  /** By column, the fields that read it. */
  readers: Map<Id, Id[]>;
}

/** A mirror with every link resolved, in both directions. */
export interface Board extends Record<MirrorSide, Side> {
  tables: Sources & { mirror: Table };
  offers: LinkChange[];
}

function readSide(mirror: Table, side: MirrorSide, source: Table | undefined): Side {
  const links = new Map(source && mirror.columns.map((field) => [field.id, resolveLink(field, side, source)]));
  const readers = new Map<Id, Id[]>();
  for (const [fieldId, { columns }] of links) {
    for (const { id } of columns) readers.set(id, [...(readers.get(id) ?? []), fieldId]);
  }
  return { links, readers };
}

export function boardOf(mirror: Table, sources: Sources): Board {
  return {
    tables: { ...sources, mirror },
    streaming: readSide(mirror, 'streaming', sources.streaming),
    offline: readSide(mirror, 'offline', sources.offline),
    offers: nearLinks(mirror, sources),
  };
}

/** The side has a table, and the field takes nothing from it. */
export function lacksLink(board: Board, fieldId: Id, side: MirrorSide): boolean {
  const link = board[side].links.get(fieldId);
  return link?.columns.length === 0 && link.quality !== 'expression';
}

export function isUnlinked(board: Board, { lane, id }: Spot): boolean {
  return lane === 'mirror' ? mirrorSides.some((side) => lacksLink(board, id, side)) : !board[lane].readers.has(id);
}

/** The rows that a row is linked with, through the mirror, itself included. */
export function partnersOf(board: Board, { lane, id }: Spot): Record<Lane, Id[]> {
  const fieldIds = lane === 'mirror' ? [id] : (board[lane].readers.get(id) ?? []);
  return perLane((other) => {
    if (other === lane) return [id];
    if (other === 'mirror') return fieldIds;
    return fieldIds.flatMap((fieldId) => board[other].links.get(fieldId)?.columns ?? []).map((column) => column.id);
  });
}

/** A row that matches the words brings its partners along, so that its lines stay whole. */
export function filterRows(board: Board, words: string, unlinkedOnly: boolean): Record<Lane, Column[]> {
  const rows = perLane((lane) =>
    (board.tables[lane]?.columns ?? []).filter(({ id }) => !unlinkedOnly || isUnlinked(board, { lane, id })),
  );
  const needle = words.trim().toLowerCase();
  if (!needle) return rows;
  const shown = perLane(() => new Set<Id>());
  for (const lane of lanes) {
    for (const { id, name, comment = '' } of rows[lane]) {
      if (!`${name}\n${comment}`.toLowerCase().includes(needle)) continue;
      const partners = partnersOf(board, { lane, id });
      for (const other of lanes) for (const partner of partners[other]) shown[other].add(partner);
    }
  }
  return perLane((lane) => rows[lane].filter(({ id }) => shown[lane].has(id)));
}
