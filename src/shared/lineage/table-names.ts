import type { Table } from '../model/table.ts';

type Named = Pick<Table, 'schema' | 'name' | 'workspaceId'>;
type Name = Pick<Table, 'schema' | 'name'>;

const fold = (name = ''): string => name.toLowerCase();

/**
 * Finds the table that a name in `from`'s query means. Of several with that name it prefers the same schema,
 * then the same workspace, then the same letter case, and finds none if that leaves a tie.
 */
export function tableNameResolver<Found extends Named>(
  tables: Found[],
): (name: Name, from: Named) => Found | undefined {
  const byName = Map.groupBy(tables, ({ name }) => fold(name));
  return ({ schema, name }, from) => {
    const candidates = byName.get(fold(name)) ?? [];
    let found = candidates.filter((table) => !schema || !table.schema || fold(table.schema) === fold(schema));
    const preferences: ((table: Found) => boolean)[] = [
      (table) => fold(table.schema) === fold(schema ?? from.schema),
      (table) => table.workspaceId === from.workspaceId,
      (table) => table.name === name,
    ];
    for (const prefers of preferences) if (found.some(prefers)) found = found.filter(prefers);
    return found.length === 1 ? found[0] : undefined;
  };
}
