import type { RunProgress } from '#shared/api/runs.ts';
import { errorData, FormworkError } from '#shared/errors.ts';
import type { LogLine } from '#shared/plan/record.ts';
import type { RunRecord, RunSummary } from '#shared/run/record.ts';
import type { Text } from '#shared/text.ts';
import { currentAuthor } from '../project/version-store.ts';
import { logLine } from '../publish/record-store.ts';
import type { Context } from '../service/handlers.ts';
import { secrecyOf } from './hide-secrets.ts';
import { m } from './messages.ts';
import { RunStore } from './run-store.ts';

export type RunContext = Context<RunProgress>;

export interface Run<Detail> {
  readonly id: number;
  /** Goes to the record, and to whoever watches. */
  log(this: void, text: Text, more?: Partial<Pick<LogLine, 'level' | 'detail'>>): void;
  /** Written at once, so it outlives a failure. What is left out stays as it was. */
  note(this: void, state: Pick<RunRecord<Detail>, 'headline' | 'counts' | 'detail'>): void;
}

const logFlushMs = 250;

/** Keeps a record of `work`, one run of a subject at a time. What `work` throws ends up in the record, not with the caller. */
export async function recordRun<Detail>(
  { project, signal, progress }: Pick<RunContext, 'project' | 'signal' | 'progress'>,
  { parameters, ...subject }: Pick<RunSummary, 'kind' | 'subjectId' | 'name' | 'parameters'>,
  work: (run: Run<Detail>) => Promise<void>,
): Promise<RunRecord<Detail>> {
  const store = new RunStore(project);
  const unlock = store.tryLock(subject.subjectId);
  if (!unlock) throw new FormworkError('already-running', m.alreadyRunning(subject.name));
  try {
    const { shown, hide } = secrecyOf(parameters);
    const id = store.start({
      ...subject,
      parameters: shown,
      author: currentAuthor(),
      startedAt: new Date().toISOString(),
    });
    const unwritten: LogLine[] = [];
    const flush = (): void => {
      store.append(id, unwritten);
      unwritten.length = 0;
    };
    const flushing = setInterval(() => {
      try {
        flush();
      } catch {
        // The file is busy. The lines wait for the next turn, or for the end.
      }
    }, logFlushMs);
    let error: RunSummary['error'];
    try {
      await work({
        id,
        log(text, { level = 'info', detail } = {}) {
          const line = hide(logLine(level, text, detail));
          unwritten.push(line);
          progress({ text, line });
        },
        note: (state) => store.update(id, hide(state)),
      });
    } catch (thrown) {
      error = hide(errorData(thrown));
      unwritten.push(logLine('error', error.text, error.detail));
    } finally {
      clearInterval(flushing);
    }
    flush();
    const status = error ? (signal.aborted ? 'cancelled' : 'failed') : 'succeeded';
    store.update(id, { status, error, finishedAt: new Date().toISOString() });
    return store.record(id) as RunRecord<Detail>;
  } finally {
    unlock();
  }
}
