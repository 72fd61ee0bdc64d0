import type { DocumentChange } from '#shared/documents/change.ts';
import type { Table } from '#shared/model/table.ts';

export function samplePlanning(_tables: Table[]): DocumentChange[] {
  return [];
}
