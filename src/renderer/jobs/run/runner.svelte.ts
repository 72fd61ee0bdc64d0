import type { JobProgress } from '#shared/api/jobs.ts';
import type { RunSettings } from '#shared/api/runs.ts';
import { FormworkError } from '#shared/errors.ts';
import { jobParameters } from '#shared/job/analyse.ts';
import type { Job } from '#shared/job/job.ts';
import { m as jobWords } from '#shared/job/messages.ts';
import type { JobRunDetail, NodeRun } from '#shared/job/run.ts';
import type { LogLine } from '#shared/plan/record.ts';
import { hiddenValue, type RunRecord } from '#shared/run/record.ts';
import type { Text } from '#shared/text.ts';
import { activity } from '../../connections/activity.svelte.ts';
import { m as runWords } from '../../runs/messages.ts';
import { api, documents, layout, t, tabs } from '../../state/index.ts';
import { commitTyping } from '../../state/typing.ts';
import { openDialog, Task, toast, toastError } from '../../ui/index.ts';
import type { JobEditor } from '../editor.svelte.ts';
import { m } from '../messages.ts';
import { findJob } from '../model.ts';
import SettingsDialog, { hasEnvironments } from './SettingsDialog.svelte';
import { hasNodeRuns, runningIds, showNodeRuns } from './shown.ts';

/** The run that a canvas shows: the one in progress, or one from the history. */
export class Runner {
  readonly #editor: JobEditor;
  readonly task = new Task<JobProgress>();
  record = $state.raw<RunRecord<JobRunDetail>>();
  nodes = $state.raw<NodeRun[]>([]);
  log = $state<LogLine[]>([]);
  /** What the user last gave, less the values that were the defaults. Previews use it too. */
  settings = $state.raw<RunSettings>({ parameters: {} });

  constructor(editor: JobEditor) {
    this.#editor = editor;
  }

  get canResume(): boolean {
    return this.#editor.job.kind === 'job' && this.#editor.nodes.has(this.record?.detail?.failed?.entryId ?? '');
  }

  /** With nothing, it clears the canvas. */
  show(record?: RunRecord): void {
    this.record = record as RunRecord<JobRunDetail> | undefined;
    this.log = record?.log ?? [];
    this.#showNodes(this.record?.detail?.nodes ?? []);
  }

  async showLatest(): Promise<void> {
    const subjectId = this.#editor.id;
    if (hasNodeRuns(subjectId)) return;
    try {
      const [latest] = await api.runs.history({ subjectId, limit: 1 });
      const record = latest?.finishedAt ? await api.runs.record({ id: latest.id }) : undefined;
      if (record && !hasNodeRuns(subjectId)) this.show(record);
    } catch (error) {
      toastError(error);
    }
  }

  /** The settings, after asking if a parameter has no value. Nothing if the user declines. */
  async complete(job: Job, action: Text): Promise<RunSettings | undefined> {
    const isUnset = ([name, value]: [string, string?]): boolean =>
      (this.settings.parameters[name] ?? value) === undefined;
    return [...jobParameters(job, { findJob })].some(isUnset) ? this.#ask(job, action) : this.settings;
  }

  async start(): Promise<void> {
    if (!(await this.#isReady())) return;
    const { job } = this.#editor;
    const hasChoices = jobParameters(job, { findJob }).size > 0 || hasEnvironments();
    const settings = hasChoices ? await this.#ask(job, m.run) : { parameters: {} };
    if (settings) await this.#run(settings);
  }

  async resume(): Promise<void> {
    const { record } = this;
    if (!record || !this.canResume || !(await this.#isReady())) return;
    // The run keeps its own values, except the secret ones, which were not recorded.
    const isHidden = (name: string): boolean => record.parameters[name] === hiddenValue;
    const needsSecrets = Object.keys(record.parameters).some(
      (name) => isHidden(name) && this.settings.parameters[name] === undefined,
    );
    const settings = needsSecrets ? await this.#ask(this.#editor.job, m.run) : this.settings;
    if (!settings) return;
    const parameters = Object.fromEntries(Object.entries(settings.parameters).filter(([name]) => isHidden(name)));
    await this.#run({ parameters, environment: record.detail?.environment }, record.id);
  }

  async #ask(job: Job, action: Text): Promise<RunSettings | undefined> {
    const settings = await openDialog(SettingsDialog, { job, action, last: this.settings });
    if (settings) this.settings = settings;
    return settings;
  }

  async #isReady(): Promise<boolean> {
    commitTyping();
    await documents.settled();
    const { analysis, job, nodes } = this.#editor;
    const blocker = analysis.findings.find(({ severity }) => severity === 'error');
    if (!blocker) return !this.task.running;
    const node = nodes.get(blocker.itemId ?? '');
    toast(t(m.blocked(job.name, jobWords.about(node?.name, blocker.text))));
    layout.showPanel('job.details');
    if (node) await this.#editor.goTo(node.id);
    return false;
  }

  async #run(settings: RunSettings, resume?: number): Promise<void> {
    const { id: jobId, job } = this.#editor;
    this.show();
    layout.showPanel('job.log');
    runningIds.add(jobId);
    const onProgress = ({ line, nodes }: JobProgress): void => {
      if (line && this.log.push(line) === 1) activity.changed();
      if (nodes) this.#showNodes(nodes);
    };
    const record = await this.task.run(({ signal }) =>
      api.jobs.run({ ...settings, jobId, resume }, { signal, onProgress }),
    );
    runningIds.delete(jobId);
    this.show(record);
    activity.changed();
    if (tabs.active?.id === jobId) return;
    if (this.task.error) toastError(FormworkError.from(this.task.error));
    if (record)
      toast(t(m.finished(job.name, runWords[record.status])), { tone: record.status === 'failed' ? 'error' : 'info' });
  }

  #showNodes(nodes: NodeRun[]): void {
    this.nodes = nodes;
    showNodeRuns(this.#editor.job, nodes);
  }
}
