import { summarizeJob } from '../job/job.ts';
import { summarizeMapping } from '../mapping/mapping.ts';
import type { Table } from '../model/table.ts';
import type { TableState } from '../model/version.ts';
import type { Collection, Documents, Summaries } from './collections.ts';

type StateOf = (table: Table) => TableState;

const whole = <Document>(document: Document): Document => document;

const summarizers: { [C in Collection]: (document: Documents[C], stateOf: StateOf) => Summaries[C] } = {
  workspace: whole,
  folder: whole,
  connection: whole,
  definition: whole,
  mapping: summarizeMapping,
  job: summarizeJob,
  diagram: ({ id, name }) => ({ id, name }),
  table: (table, stateOf) => {
    const { id, workspaceId, folderId, kind, schema, name, displayName, columns } = table;
    return {
      id,
      workspaceId,
      folderId,
      kind,
      schema,
      name,
      displayName,
      subKind: table.subKind,
      layerId: table.layerId,
      domainId: table.domainId,
      processId: table.processId,
      columnCount: columns.length,
      state: stateOf(table),
    };
  },
};

export const collections = Object.keys(summarizers) as Collection[];

export function summarize<C extends Collection>(collection: C, document: Documents[C], stateOf: StateOf): Summaries[C] {
  return summarizers[collection](document, stateOf);
}
