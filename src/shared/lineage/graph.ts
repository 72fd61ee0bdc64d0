import { linkedColumnIds, sourcesOf } from '../mirror/links.ts';
import { mirrorSides, type FindTable, type Table } from '../model/table.ts';
import type { Flow, FlowSource, LineageGraph, LineageModel } from './flow.ts';
import { computedFlows, queryFlows } from './query-flows.ts';

function mirrorFlows(mirror: Table, findTable: FindTable): Flow[] {
  const sources = sourcesOf(mirror, findTable);
  return mirrorSides.flatMap((side) => {
    const source = sources[side];
    if (!source) return [];
    const existing = new Set(source.columns.map(({ id }) => id));
    const columns = mirror.columns
      .flatMap((field) => linkedColumnIds(field.links?.[side]).map((from) => ({ from, to: field.id })))
      .filter(({ from }) => existing.has(from));
    return { kind: 'mirror', from: source.id, to: mirror.id, columns };
  });
}

/** Anything else that moves data joins the lineage by a line here. */
const flowSources: FlowSource[] = [
  ({ derivedTables, findTable }) => derivedTables.map((table) => ({ flows: mirrorFlows(table, findTable) })),
  (model) => model.derivedTables.map((table) => queryFlows(table, model)),
  ({ derivedTables }) => derivedTables.map(computedFlows),
];

export function lineageGraph(model: LineageModel): LineageGraph {
  const parts = flowSources.flatMap((source) => source(model));
  return { flows: parts.flatMap(({ flows = [] }) => flows), unknown: parts.flatMap(({ unknown = [] }) => unknown) };
}
