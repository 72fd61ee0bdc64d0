import type { Collection, Documents } from '#shared/documents/collections.ts';
import { analyse, type JobAnalysis, type JobModel } from '#shared/job/analyse.ts';
import type { Job } from '#shared/job/job.ts';
import type { Id } from '#shared/model/id.ts';
import { documents, project } from '../state/index.ts';

export const findJob = (id: Id): Job | undefined => documents.get('job', id);

/** Reactive. While documents are still loading it has no findings, since they would be reported as gone. */
export function analyseLive(job: Job): JobAnalysis {
  let complete = true;
  const finder =
    <C extends Collection>(collection: C) =>
    (id: Id): Documents[C] | undefined => {
      if (!project.summary(collection, id)) return undefined;
      if (!documents.isLoaded(collection, id)) complete = false;
      return documents.get(collection, id);
    };
  const model: JobModel = {
    findTable: finder('table'),
    findJob: finder('job'),
    hasMapping: (id) => project.summary('mapping', id) !== undefined,
    connections: project.connections,
  };
  const analysis = analyse(job, model);
  return complete ? analysis : { ...analysis, findings: [] };
}
