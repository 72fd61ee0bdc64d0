import type { DocumentChange } from '#shared/documents/change.ts';
import type { Table } from '#shared/model/table.ts';

export function sampleMappings(_tables: Table[]): DocumentChange[] {
  return [];
}
