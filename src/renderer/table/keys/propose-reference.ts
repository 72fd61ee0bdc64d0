import type { Id } from '#shared/model/id.ts';
import { findColumn, isOffline, type ForeignKey, type Table } from '#shared/model/table.ts';
import { documents } from '../../state/index.ts';

export const canBeReferenced = ({ kind }: Pick<Table, 'kind'>): boolean => isOffline(kind);

/** The parent's key, each column paired with the child's likeliest one. */
export async function proposeReference(
  child: Table,
  tableId: Id,
): Promise<Pick<ForeignKey, 'tableId' | 'columnIds' | 'referencedColumnIds'>> {
  const [parent] = await documents.load('table', [tableId]);
  const key = parent?.primaryKey.length
    ? parent.primaryKey.flatMap((id) => findColumn(parent, id) ?? [])
    : (parent?.columns.slice(0, 1) ?? []);
  const subject = parent?.name.toLowerCase().split('_').at(-1)?.replace(/s$/, '');
  const pairs = key.flatMap((referenced) => {
    const wanted = referenced.name.toLowerCase();
    const candidates = child.columns.filter(({ id }) => id !== referenced.id);
    const own =
      candidates.find(({ name }) => name.toLowerCase() === `${subject}_${wanted}`) ??
      candidates.find(({ name }) => name.toLowerCase() === wanted) ??
      candidates.find(({ type }) => type.kind === referenced.type.kind) ??
      candidates[0];
    return own ? [{ own, referenced }] : [];
  });
  return {
    tableId,
    columnIds: pairs.map(({ own }) => own.id),
    referencedColumnIds: pairs.map(({ referenced }) => referenced.id),
  };
}
