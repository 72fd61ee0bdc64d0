import type { TableSummary } from '#shared/documents/collections.ts';
import { qualifiedName } from '#shared/model/table.ts';
import { holdsAll, wordsOf } from '../ui/matching.ts';
import { project } from './project.svelte.ts';

const searchTexts = new WeakMap<readonly TableSummary[], string[]>();

/** The tables whose schema, name and display name hold every word of the query, sorted by name. */
export function searchTables(query: string): readonly TableSummary[] {
  const tables = project.lists.table.outline;
  const [first, ...others] = wordsOf(query);
  if (first === undefined) return tables;
  const texts =
    searchTexts.get(tables) ??
    tables.map((table) => `${qualifiedName(table)} ${table.displayName ?? ''}`.toLowerCase());
  searchTexts.set(tables, texts);
  const found: TableSummary[] = [];
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index] as string;
    if (text.includes(first) && (others.length === 0 || holdsAll(text, others)))
      found.push(tables[index] as TableSummary);
  }
  return found;
}
