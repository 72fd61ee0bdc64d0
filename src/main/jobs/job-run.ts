import { setImmediate } from 'node:timers/promises';
import type { CopyCounts } from '#shared/copy/fields.ts';
import { errorData, FormworkError, type ErrorData } from '#shared/errors.ts';
import { calledBy } from '#shared/job/analyse.ts';
import { Graph } from '#shared/job/graph.ts';
import type { Job, JobNode } from '#shared/job/job.ts';
import { m as shared } from '#shared/job/messages.ts';
import { newNode } from '#shared/job/nodes.ts';
import type { JobRunDetail } from '#shared/job/run.ts';
import type { Id } from '#shared/model/id.ts';
import { substituteText, type ParameterValues } from '#shared/run/parameters.ts';
import { decodeRows, encodeRows } from '../copy/rows.ts';
import { sumCounts, type Turn } from './board.ts';
import { runMappingEntry, runPublish, runSql } from './entries.ts';
import { m } from './messages.ts';
import { handedRows, type Result } from './result.ts';
import { fieldNamed } from './row-flows.ts';
import { replay } from './scratch.ts';
import { filled, valuesFor } from './scope.ts';
import { outsideOutputs, resultInputs, resultOutputs, TransformationRun, type Stage } from './transformation.ts';

const mostTurns = 10_000;

type Call = JobNode<'transformation'>;

interface Failure {
  error: ErrorData;
  /** Where a rerun would begin. */
  at?: JobRunDetail['failed'];
}

/** What travels along a hop. */
interface Baton {
  result: Result;
  succeeded: boolean;
  /** The latest on this branch, even if an entry has succeeded since. */
  failure?: Failure;
  /** The entries that a rerun has passed over since the first that made a result, which is therefore missing. */
  owed?: JobNode[];
}

/** Walks a job depth first: a branch ends before the next one begins. */
export class JobRun {
  readonly trail: JobRunDetail['trail'] = [];
  readonly counts: CopyCounts[] = [];
  failed?: JobRunDetail['failed'];
  readonly #job: Job;
  readonly #stage: Stage;
  readonly #earlier?: JobRunDetail;
  /** Entries whose next run would repeat rows that they have written. */
  readonly #halfDone = new Set<JobNode>();

  /** With `earlier`, it passes over what that run did before its failed entry. */
  constructor(job: Job, stage: Stage, earlier?: JobRunDetail) {
    this.#job = job;
    this.#stage = stage;
    this.#earlier = earlier;
  }

  /** Throws if any branch ends in failure. */
  async run(): Promise<void> {
    const graph = new Graph(this.#job);
    const start = graph.starts[0] as JobNode;
    const waiting: [JobNode, Baton][] = [[start, { result: {}, succeeded: true }]];
    let failure: Failure | undefined;
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [entry, given] = next;
      if (this.trail.length >= mostTurns) throw new FormworkError('endless', m.endless(entry.name, mostTurns));
      const baton = await this.#visit(entry, given);
      const stops = entry.type === 'abort' || this.#stage.signal.aborted;
      const wanted = baton.succeeded ? 'success' : 'error';
      const hops = stops ? [] : graph.hopsFrom(entry).filter(({ when }) => when === 'always' || when === wanted);
      if (hops.length === 0 && !baton.succeeded) failure ??= baton.failure;
      if (stops) break;
      for (const id of [...new Set(hops.map(({ to }) => to))].reverse()) waiting.push([graph.node(id), baton]);
    }
    if (this.trail.length <= (this.#earlier?.failed?.index ?? -1)) throw new FormworkError('job-changed', m.jobChanged);
    this.failed = failure?.at;
    if (failure) throw FormworkError.from(failure.error);
    this.#stage.signal.throwIfAborted();
  }

  async #visit(entry: JobNode, given: Baton): Promise<Baton> {
    const { board, log, signal } = this.#stage;
    const index = this.trail.length;
    const resumeAt = this.#earlier?.failed?.index ?? -1;
    const before = this.#earlier?.trail[index];
    if (index <= resumeAt && before?.entryId !== entry.id) throw new FormworkError('job-changed', m.jobChanged);
    const turn = board.begin(entry);
    let baton: Baton;
    if (before && index < resumeAt) {
      turn.update({ status: 'skipped' });
      const owed = given.owed || this.#has(entry, resultOutputs) ? [...(given.owed ?? []), entry] : undefined;
      baton = { ...given, succeeded: before.succeeded, owed };
    } else {
      try {
        // Lets a cancel in, even where a loop has only entries that never wait.
        await setImmediate(undefined, { signal });
        baton = await this.#perform(entry, given, turn, index === resumeAt);
        turn.update({ status: 'succeeded' });
        if (!['start', 'success', 'dummy'].includes(entry.type)) log(m.entryDone(entry.name, turn.state));
      } catch (thrown) {
        const error = errorData(thrown);
        turn.update({ status: signal.aborted ? 'cancelled' : 'failed', error });
        log(m.entryFailed(entry.name, error.text), { level: 'error', detail: error.detail });
        const own = this.#halfDone.has(entry) ? undefined : { entryId: entry.id, index };
        const at = entry.type === 'abort' ? given.failure?.at : own;
        const failure = { error: { ...error, text: shared.about(entry.name, error.text) }, at };
        baton = { ...given, succeeded: false, failure };
      }
    }
    this.trail.push({ entryId: entry.id, succeeded: baton.succeeded });
    return baton;
  }

  async #perform(entry: JobNode, given: Baton, turn: Turn, isResumed: boolean): Promise<Baton> {
    const stage = this.#stage;
    switch (entry.type) {
      case 'dummy':
        return given;
      case 'abort':
        throw new FormworkError('aborted', m.aborted(substituteText(entry.message ?? '', stage.values)));
      case 'sql':
        await runSql(entry, stage);
        break;
      case 'publish':
        await runPublish(entry, this.#job.name, stage);
        break;
      case 'mapping': {
        const counts = await runMappingEntry(entry, stage);
        if (counts) this.counts.push(counts);
        turn.update({ ...counts });
        break;
      }
      case 'transformation': {
        const needsResult = entry.perRow || this.#has(entry, resultInputs);
        const ready = needsResult ? await this.#restore(given) : given;
        const written = isResumed ? writtenOutputs(this.#earlier, entry.id) : undefined;
        return { ...ready, succeeded: true, result: await this.#call(entry, ready.result, turn, written) };
      }
    }
    return { ...given, succeeded: true };
  }

  #has(entry: JobNode, types: JobNode['type'][]): boolean {
    const called = entry.type === 'transformation' ? calledBy(entry, this.#stage.model) : undefined;
    return called?.nodes.some(({ type }) => types.includes(type)) ?? false;
  }

  /** A run leaves no rows behind, so a rerun reads them again, unless something since may have changed them. */
  async #restore({ owed = [], ...baton }: Baton): Promise<Baton> {
    const writer = owed.find((entry) => ['sql', 'mapping'].includes(entry.type) || this.#has(entry, outsideOutputs));
    if (writer) throw new FormworkError('result-gone', m.resultGone(writer.name));
    let { result } = baton;
    for (const entry of owed.filter((entry) => entry.type === 'transformation')) {
      this.#stage.log(m.readingAgain(entry.name));
      const turn = this.#stage.board.begin(entry);
      result = await this.#call(entry, result, turn).catch((error: unknown) => {
        turn.update({ status: 'failed', error: errorData(error) });
        throw error;
      });
      turn.update({ status: 'succeeded' });
    }
    return { ...baton, result };
  }

  async #call(entry: Call, given: Result, turn: Turn, written?: Set<Id>): Promise<Result> {
    const stage = this.#stage;
    const called = calledBy(entry, stage.model) as Job;
    const own = { ...stage.values, ...filled(entry.parameters, stage.values) };
    let finished = sumCounts([]);
    const once = async (handed: Result, rowValues: ParameterValues = {}): Promise<Result> => {
      const onCounts = (counts: CopyCounts): void => turn.update(sumCounts([finished, counts]));
      const values = valuesFor(called, { ...own, ...rowValues });
      const run = new TransformationRun(called, { ...stage, values }, { handed, entryId: entry.id, written, onCounts });
      try {
        return await run.run();
      } finally {
        this.counts.push(run.counts());
        finished = sumCounts([finished, run.counts({ results: true })]);
        turn.update(finished);
      }
    };
    let result: Result = {
      rows: entry.clearRows ? undefined : given.rows,
      ...(entry.clearFiles ? {} : { files: given.files, names: given.names }),
    };
    if (!entry.perRow) return once(result);

    const source = handedRows(newNode('rows-from-result'), given);
    const { fields } = source;
    const sources = (
      entry.rowParameters ? Object.entries(entry.rowParameters) : fields.map(({ name }) => [name, name] as const)
    ).map(([name, field]) => [name, fields.indexOf(fieldNamed(fields, field))] as const);
    for await (const batch of source.batches(stage.signal)) {
      for (const row of decodeRows(batch)) {
        const rows = { fields, batches: () => replay([encodeRows([row])]) };
        result = await once(
          { ...result, rows },
          Object.fromEntries(sources.map(([name, at]) => [name, row[at] ?? ''])),
        );
        this.#halfDone.add(entry);
      }
    }
    this.#halfDone.delete(entry);
    return { ...result, rows: given.rows };
  }
}

/** The steps that a run, or the one that it resumed, had finished. */
function writtenOutputs(earlier: JobRunDetail | undefined, entryId: Id): Set<Id> {
  const steps = earlier?.nodes.filter((node) => node.entryId === entryId) ?? [];
  return new Set(steps.flatMap(({ status, nodeId }) => (status === 'succeeded' || status === 'skipped' ? nodeId : [])));
}
