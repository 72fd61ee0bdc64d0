import type { Id } from '../model/id.ts';
import type { AnyDocument, Collection } from './collections.ts';
import type { Patch } from './patch.ts';

/** One edit by one replica. A replica is one opening of a project, so a copied or restored file never repeats a stamp. */
export type Stamp = [replica: string, counter: number];

/** What a merge needs to tell an older value from a concurrent one. */
export interface History {
  /** The newest edit to this document that it has seen from each replica. */
  clock: Record<string, number>;
  /**
   * The last write to each path, joined by {@link pathKey}; the empty path is the document's creation or deletion.
   * A field has the stamp of its nearest stamped ancestor. A stamped path with no value is a tombstone.
   */
  stamps: Record<string, Stamp>;
}

export interface StoredDocument {
  /** Absent once deleted. */
  document?: AnyDocument;
  history: History;
}

export interface DocumentKey {
  collection: Collection;
  id: Id;
}

export type Entry = DocumentKey & StoredDocument;

export function pathKey(path: string[]): string {
  return path.map((step) => `/${encodeURIComponent(step)}`).join('');
}

export function stampChanges(history: History | undefined, patch: Patch, stamp: Stamp): History {
  const written = new Set(patch.map((change) => pathKey(change.path)));
  const overwritten = (key: string): boolean =>
    written.has(key) || (key !== '' && overwritten(key.slice(0, key.lastIndexOf('/'))));
  const kept = Object.entries(history?.stamps ?? {}).filter(([key]) => !overwritten(key));
  return {
    clock: { ...history?.clock, [stamp[0]]: stamp[1] },
    stamps: Object.fromEntries([...kept, ...[...written].map((key) => [key, stamp])]),
  };
}

export function stampOf(history: History, path: string[]): Stamp | undefined {
  return history.stamps[pathKey(path)] ?? (path.length > 0 ? stampOf(history, path.slice(0, -1)) : undefined);
}
