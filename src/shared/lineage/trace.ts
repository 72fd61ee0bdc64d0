import type { Id } from '../model/id.ts';
import type { ColumnFlow, Flow, FlowKind } from './flow.ts';

export const directions = ['upstream', 'downstream'] as const;
export type Direction = (typeof directions)[number];

/** A whole table, or some of its columns. */
export interface Subject {
  tableId: Id;
  columnIds?: Id[];
}

export interface Reached {
  tableId: Id;
  /** The fewest steps from a subject. */
  distance: number;
  via: FlowKind;
  /** Empty where only the table's rows are concerned. */
  columnIds: Id[];
}

export interface Trace {
  /** Nearest first. A subject is here only if the trace comes back to it. */
  reached: Reached[];
  /** The flows that were followed, each with only the columns that were. */
  flows: Flow[];
}

/** In place of a column's id: the table's set of rows. */
export const rows = '#rows';

interface Step {
  flow: Flow;
  link?: ColumnFlow;
  tableId: Id;
  columnId: Id;
}

/** A flow's steps, by the column that they start from. Rows always lead to rows. */
function stepsOf(flow: Flow, direction: Direction): [Id, Step][] {
  const links = flow.kind === 'computed' ? flow.columns : [undefined, ...flow.columns];
  return links.map((link) => {
    const [source, target] = [link?.from ?? rows, link?.to ?? rows];
    return direction === 'downstream'
      ? [source, { flow, link, tableId: flow.to, columnId: target }]
      : [target, { flow, link, tableId: flow.from, columnId: source }];
  });
}

/** Breadth first, visiting each column once, so cycles end and the cost follows what is reached. */
export function trace(allFlows: Flow[], subjects: Subject[], direction: Direction): Trace {
  const leaving = Map.groupBy(allFlows, (flow) => (direction === 'downstream' ? flow.from : flow.to));
  const unwalked = new Map<Id, Map<Id, [Id, Step][]>>();
  function stepsFrom(tableId: Id): Map<Id, [Id, Step][]> {
    const flows = unwalked.has(tableId) ? [] : (leaving.get(tableId) ?? []);
    const steps =
      unwalked.get(tableId) ??
      Map.groupBy(
        flows.flatMap((flow) => stepsOf(flow, direction)),
        ([id]) => id,
      );
    unwalked.set(tableId, steps);
    return steps;
  }

  const reached = new Map<Id, Omit<Reached, 'columnIds'> & { columnIds: Set<Id> }>();
  const followed = new Map<Flow, ColumnFlow[]>();
  const queue = subjects.flatMap(({ tableId, columnIds }) => {
    const starts = columnIds ?? stepsFrom(tableId).keys();
    return [...starts].map((columnId) => ({ tableId, columnId, distance: 0 }));
  });
  for (const here of queue) {
    const steps = stepsFrom(here.tableId);
    for (const [, { flow, link, tableId, columnId }] of steps.get(here.columnId) ?? []) {
      const distance = here.distance + 1;
      const links = followed.get(flow) ?? [];
      const table = reached.get(tableId) ?? { tableId, distance, via: flow.kind, columnIds: new Set() };
      if (link) links.push(link);
      if (columnId !== rows) table.columnIds.add(columnId);
      followed.set(flow, links);
      reached.set(tableId, table);
      queue.push({ tableId, columnId, distance });
    }
    steps.delete(here.columnId);
  }
  return {
    reached: [...reached.values()].map((table) => ({ ...table, columnIds: [...table.columnIds] })),
    flows: [...followed].map(([flow, columns]) => ({ ...flow, columns })),
  };
}
