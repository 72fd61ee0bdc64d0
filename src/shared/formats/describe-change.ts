import { diffDocuments, orderField } from '../documents/patch.ts';
import { qualifiedName, type Table } from '../model/table.ts';
import { formatType } from '../model/type-text.ts';
import type { Text } from '../text.ts';
import { m } from './messages.ts';

const phrases: Record<string, Text> = {
  comment: m.commentChanged,
  displayName: m.commentChanged,
  primaryKey: m.keysChanged,
  indexes: m.keysChanged,
  foreignKeys: m.keysChanged,
  checks: m.keysChanged,
  query: m.queryChanged,
  folderId: m.moved,
  workspaceId: m.moved,
};

/** What an import does to a table, in a few phrases. Removals come first. */
export function describeChange(before: Table, after: Table): { phrases: Text[]; removesColumns: boolean } {
  const oldColumns = new Map(before.columns.map((column) => [column.id, column]));
  const columns = new Map(after.columns.map((column) => [column.id, column]));
  const [added, removed] = [[], []] as [string[], string[]];
  const edited = new Set<string>();
  const others = new Set<Text>();
  if (qualifiedName(before) !== qualifiedName(after))
    others.add(m.renamed(qualifiedName(before), qualifiedName(after)));
  for (const { path } of diffDocuments(before, after)) {
    const [field = '', id = '', property] = path;
    const [old, column] = [oldColumns.get(id), columns.get(id)];
    if (field === 'name' || field === 'schema' || path.at(-1) === 'formerNames') continue;
    if (field !== 'columns') others.add(phrases[field] ?? m.optionsChanged);
    else if (id === orderField) others.add(m.reordered);
    else if (!old || !column) (old ? removed : added).push((old ?? column)?.name ?? '');
    else if (property === 'name') others.add(m.renamed(old.name, column.name));
    else if (property === 'type') others.add(m.retyped(column.name, formatType(old.type), formatType(column.type)));
    else edited.add(column.name);
  }
  const listed = (names: string[], phrase: (names: string[]) => Text): Text[] =>
    names.length > 0 ? [phrase(names)] : [];
  return {
    phrases: [...listed(removed, m.removed), ...listed(added, m.added), ...others, ...listed([...edited], m.edited)],
    removesColumns: removed.length > 0,
  };
}
