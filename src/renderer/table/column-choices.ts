import type { Id } from '#shared/model/id.ts';
import type { Table } from '#shared/model/table.ts';
import { formatType } from '#shared/model/type-text.ts';
import type { Choice } from '../ui/index.ts';

export function columnChoices(table: Table | undefined): Choice<Id>[] {
  return (table?.columns ?? []).map(({ id, name, type }) => ({ value: id, label: name, detail: formatType(type) }));
}
