import { newId, type Id } from '#shared/model/id.ts';
import type { Options, Table } from '#shared/model/table.ts';

/** Two tables on one directory would share their rows, and a partition's name can be used only once. */
function withoutOwnPlaces(options: Options): Options {
  return Object.fromEntries(
    Object.entries(options).filter(([key]) => !/^(location$|option\.path$|partition\.)/.test(key)),
  );
}

/** Rows, groups and a generated query name the table's columns by id. */
function withOwnColumns({ rows, groups, query }: Table, mapped: (id: Id) => Id): Partial<Table> {
  const moved = <Item extends { columnId: Id }>(item: Item): Item => ({ ...item, columnId: mapped(item.columnId) });
  const recipe = query?.recipe;
  return {
    ...(rows && {
      rows: rows.map(({ values = {} }) => ({
        id: newId(),
        values: Object.fromEntries(Object.entries(values).map(([id, value]) => [mapped(id), value])),
      })),
    }),
    ...(groups && {
      groups: groups.map((group) => ({
        ...group,
        id: newId(),
        members: group.members.map((member) => ({ ...moved(member), attributeIds: member.attributeIds?.map(mapped) })),
      })),
    }),
    ...(recipe && {
      query: {
        ...query,
        recipe: { ...recipe, groupings: recipe.groupings.map(moved), outputs: recipe.outputs.map(moved) },
      },
    }),
  };
}

/** A copy that shares no identity with the original: no id, no former name and no constraint name. */
export function copyTable(table: Table, name: string): Table {
  const { formerNames, ...design } = table;
  const fresh = new Map([table, ...table.columns].map(({ id }) => [id, newId()]));
  const mapped = (id: Id): Id => fresh.get(id) ?? id;
  const watermark = table.streaming?.watermark;
  return {
    ...design,
    id: mapped(table.id),
    name,
    columns: table.columns.map(({ formerNames, ...column }) => ({ ...column, id: mapped(column.id) })),
    primaryKey: table.primaryKey.map(mapped),
    indexes: table.indexes.map(({ name, ...index }) => ({
      ...index,
      id: newId(),
      parts: index.parts.map((part) => (part.columnId ? { ...part, columnId: mapped(part.columnId) } : part)),
    })),
    foreignKeys: table.foreignKeys.map(({ name, ...key }) => ({
      ...key,
      id: newId(),
      columnIds: key.columnIds.map(mapped),
      tableId: mapped(key.tableId),
      referencedColumnIds: key.tableId === table.id ? key.referencedColumnIds.map(mapped) : key.referencedColumnIds,
    })),
    checks: table.checks.map(({ condition }) => ({ id: newId(), condition })),
    ...withOwnColumns(table, mapped),
    ...(table.options && {
      options: Object.fromEntries(
        Object.entries(table.options).map(([dialect, options]) => [dialect, withoutOwnPlaces(options)]),
      ),
    }),
    ...(watermark && {
      streaming: { ...table.streaming, watermark: { ...watermark, columnId: mapped(watermark.columnId) } },
    }),
  };
}

export function copyName(name: string, isTaken: (name: string) => boolean, longest = Infinity): string {
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? '_copy' : `_copy${number}`;
    const candidate = name.slice(0, longest - suffix.length) + suffix;
    if (!isTaken(candidate)) return candidate;
  }
}
