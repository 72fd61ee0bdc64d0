import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { Job } from '#shared/job/job.ts';
import type { NodeRun } from '#shared/job/run.ts';
import type { Id } from '#shared/model/id.ts';

export const runningIds = new SvelteSet<Id>();

const shown = new SvelteMap<Id, Map<Id, NodeRun>>();

export function nodeRunOf(jobId: Id, nodeId: Id): NodeRun | undefined {
  return shown.get(jobId)?.get(nodeId);
}

export function nodeRunsOf(jobId: Id): NodeRun[] {
  return [...(shown.get(jobId)?.values() ?? [])];
}

export function hasNodeRuns(jobId: Id): boolean {
  return shown.has(jobId);
}

/** Puts a run on its own canvas, and its steps on the canvases of the transformations that it runs. */
export function showNodeRuns(job: Job, runs: NodeRun[]): void {
  const byEntry = Map.groupBy(runs, ({ entryId }) => entryId);
  const byNode = (entryId?: Id): Map<Id, NodeRun> => new Map(byEntry.get(entryId)?.map((run) => [run.nodeId, run]));
  shown.set(job.id, byNode());
  for (const entry of job.nodes) {
    const calledId = entry.type === 'transformation' ? entry.transformationId : undefined;
    if (calledId && !runningIds.has(calledId) && (byEntry.has(entry.id) || runs.length === 0))
      shown.set(calledId, byNode(entry.id));
  }
}
