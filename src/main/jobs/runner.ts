import type { JobProgress } from '#shared/api/jobs.ts';
import type { RunSettings } from '#shared/api/runs.ts';
import type { CopyCounts } from '#shared/copy/fields.ts';
import { FormworkError } from '#shared/errors.ts';
import { analyse, jobParameters } from '#shared/job/analyse.ts';
import { jobReferences, type Job } from '#shared/job/job.ts';
import { m as shared } from '#shared/job/messages.ts';
import type { JobRunDetail } from '#shared/job/run.ts';
import { parametersOf } from '#shared/mapping/settle.ts';
import type { Id } from '#shared/model/id.ts';
import { parameterNames, requireParameters, type ParameterValues } from '#shared/run/parameters.ts';
import { hiddenValue, type RunRecord } from '#shared/run/record.ts';
import { verbatim } from '#shared/text.ts';
import { environmentOf } from '../project/environment.ts';
import type { Project } from '../project/project.ts';
import { recordRun } from '../runs/record-run.ts';
import { RunStore } from '../runs/run-store.ts';
import type { Context } from '../service/handlers.ts';
import { Board, sumCounts } from './board.ts';
import { JobRun } from './job-run.ts';
import { m } from './messages.ts';
import { findJob, jobModel, valuesFor, type Scope } from './scope.ts';
import { removeAbandonedFolders, Scratch } from './scratch.ts';
import { TransformationRun, type Stage } from './transformation.ts';

/** Stops a run, before it does anything, for all that can be known to be wrong. */
function checkReady(job: Job, given: ParameterValues, { project, model, log }: Omit<Scope, 'values'>): void {
  const names = new Map(job.nodes.map(({ id, name }) => [id, name]));
  const errors = analyse(job, model).findings.filter(({ severity }) => severity === 'error');
  const [first, ...others] = errors.map(({ text, itemId = '' }) => shared.about(names.get(itemId), text));
  for (const text of others) log(text, { level: 'error' });
  if (first) throw new FormworkError('job-blocked', m.blocked(job.name, first, others.length));

  const parameters = jobParameters(job, model);
  const mappings = jobReferences(job).mapping.flatMap((id) => project.documents.get('mapping', id) ?? []);
  const known = [...parameters.keys(), ...parameterNames(...parameters.values()), ...mappings.flatMap(parametersOf)];
  // A mistyped name would leave the default in force.
  const stray = Object.keys(given).find((name) => !known.includes(name));
  if (stray !== undefined) throw new FormworkError('unknown-parameter', m.unknownParameter(stray, [...new Set(known)]));
  requireParameters(
    [...parameters].flatMap(([name, value]) => (value === undefined ? name : [])),
    given,
  );
}

/** The run to resume, whose values stay in force. Those that look secret were not recorded. */
function resumable(project: Project, job: Job, id: number): { detail: JobRunDetail; parameters: ParameterValues } {
  const store = new RunStore(project);
  const record = store.record<JobRunDetail>(id);
  if (!record?.detail?.failed || record.subjectId !== job.id)
    throw new FormworkError('not-resumable', m.notResumable(id));
  const later = store.history(job.id, 200).filter((run) => run.id > id);
  if (later.some((run) => store.record<JobRunDetail>(run.id)?.detail?.nodes.length))
    throw new FormworkError('not-resumable', m.ranSince(id));
  const parameters = Object.entries(record.parameters).filter(([, value]) => value !== hiddenValue);
  return { detail: record.detail, parameters: Object.fromEntries(parameters) };
}

/** Runs a job, or a transformation alone. A run that fails or is cancelled still returns its record. */
export function runJob(
  id: Id,
  settings: RunSettings & { resume?: number },
  context: Pick<Context<JobProgress>, 'project' | 'signal' | 'progress'>,
): Promise<RunRecord<JobRunDetail>> {
  const { project, signal, progress } = context;
  const model = jobModel(project);
  const job = findJob(model, id);
  const earlier = settings.resume === undefined ? undefined : resumable(project, job, settings.resume);
  const given = { ...earlier?.parameters, ...settings.parameters };
  const environment = earlier?.detail.environment ?? environmentOf(project, settings.environment);
  const subject = { kind: 'job', subjectId: id, name: job.name, parameters: { ...job.parameters, ...given } } as const;

  return recordRun<JobRunDetail>(context, subject, async ({ log, note }) => {
    const scope = { project, model, environment, signal, log };
    checkReady(job, given, scope);
    await removeAbandonedFolders();
    const board = new Board((nodes) => progress({ text: verbatim(job.name), nodes }));
    const values = valuesFor(job, given);
    const stage: Stage = { ...scope, values, board, scratch: new Scratch() };
    const run =
      job.kind === 'job' ? new JobRun(job, stage, earlier?.detail) : new TransformationRun(job, stage, { handed: {} });
    note({ detail: { environment, nodes: [], trail: [] } });
    try {
      await run.run();
    } finally {
      await stage.scratch.remove();
      const { trail = [], failed = undefined } = run instanceof JobRun ? run : {};
      const counts: CopyCounts = run instanceof JobRun ? sumCounts(run.counts) : run.counts();
      note({ counts, headline: m.tally(counts), detail: { environment, nodes: board.nodes, trail, failed } });
    }
  });
}
