import type { Job } from '../job/job.ts';
import { chainOf, newNode } from '../job/nodes.ts';
import type { Table } from '../model/table.ts';

/** A transformation that replaces a table's rows with those of its defining query, as that stands at each run. */
export function loadJob({ id: tableId, name }: Table, connection: string, isTaken: (name: string) => boolean): Job {
  let jobName = `load_${name}`;
  for (let number = 2; isTaken(jobName); number++) jobName = `load_${name}_${number}`;
  return chainOf('transformation', jobName, [
    newNode('table-input', { name: 'Totals', connection, tableId, defined: true }),
    newNode('table-output', { name, connection, tableId, mode: 'replace' }),
  ]);
}
