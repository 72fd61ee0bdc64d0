import type { TableSummary } from '#shared/documents/collections.ts';
import { qualifiedName } from '#shared/model/table.ts';
import { wordsOf } from '../ui/matching.ts';
import { project } from './project.svelte.ts';

const searchTexts = new WeakMap<readonly TableSummary[], string[]>();

/** The tables whose schema, name and display name hold every word of the query, sorted by name. */
export function searchTables(query: string): readonly TableSummary[] {
  const tables = project.lists.table.outline;
  const words = wordsOf(query);
  if (words.length === 0) return tables;
  const texts =
    searchTexts.get(tables) ??
    tables.map((table) => `${qualifiedName(table)} ${table.displayName ?? ''}`.toLowerCase());
  searchTexts.set(tables, texts);
  return tables.filter((_, index) => words.every((word) => texts[index]?.includes(word)));
}
