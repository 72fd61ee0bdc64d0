import { put, remove } from '#shared/documents/change.ts';
import type { Job, JobKind, JobSummary } from '#shared/job/job.ts';
import { freeName, newJob, nodeKinds } from '#shared/job/nodes.ts';
import { newId, type Id } from '#shared/model/id.ts';
import type { Text } from '#shared/text.ts';
import { api, documents, layout, project, runCommand, t, tabs } from '../state/index.ts';
import { askText, download, pickFiles, toast, toastError, type Choice, type MenuItem } from '../ui/index.ts';
import { m } from './messages.ts';

export function jobsOfKind(kind: JobKind): JobSummary[] {
  return project.lists.job.all.filter((job) => job.kind === kind);
}

export function jobChoices(kind: JobKind): Choice[] {
  return jobsOfKind(kind).map(({ id, name }) => ({ value: id, label: name }));
}

/** Jobs and transformations share their names, since `formwork run` takes either. */
function askName(title: Text, submit: Text, suggestion: string, ownId?: Id): Promise<string | undefined> {
  const others = project.lists.job.all.filter(({ id }) => id !== ownId);
  return askText({
    title: t(title),
    label: t(m.name),
    submitLabel: t(submit),
    value: freeName(suggestion, others, '_'),
    validate: (name) => (freeName(name, others) === name ? undefined : t(m.nameTaken(name))),
  });
}

export function openJob(id: Id): void {
  tabs.open({ kind: 'job', id });
}

async function addJob(label: Text, suggestion: string, make: (name: string) => Job): Promise<Id | undefined> {
  const name = await askName(label, m.create, suggestion);
  const job = name ? make(name) : undefined;
  if (!job || !(await documents.edit(label, [put('job', job)]))) return undefined;
  await documents.settled();
  return job.id;
}

export function addBlank(kind: JobKind): Promise<Id | undefined> {
  return addJob(kind === 'job' ? m.newJob : m.newTransformation, kind, (name) => {
    const job = newJob(kind, name);
    return { ...job, nodes: job.nodes.map((node) => ({ ...node, name: t(nodeKinds[node.type].label) })) };
  });
}

export async function createJob(kind: JobKind): Promise<void> {
  const id = await addBlank(kind);
  if (!id) return;
  layout.showSection('jobs');
  openJob(id);
}

export async function renameJob({ id, name: before }: JobSummary): Promise<void> {
  const label = m.actOn(m.rename, before);
  const name = await askName(label, m.rename, before, id);
  if (name) await documents.update('job', id, label, (job) => ({ ...job, name }));
}

async function duplicateJob({ id, name }: JobSummary): Promise<void> {
  const [job] = await documents.load('job', [id]);
  const copyId = job && (await addJob(m.actOn(m.duplicate, name), name, (name) => ({ ...job, id: newId(), name })));
  if (copyId) openJob(copyId);
}

export async function deleteJob({ id, name }: JobSummary): Promise<void> {
  const [job] = await documents.load('job', [id]);
  if (!job || !(await documents.edit(m.actOn(m.delete, name), [remove('job', id)]))) return;
  const run = (): unknown => documents.edit(m.actOn(m.restore, name), [put('job', job)]);
  toast(t(m.deleted(name)), { action: { label: t(m.restore), run } });
}

export async function importKettle(): Promise<void> {
  const files = await pickFiles({ accept: '.ktr,.kjb,.zip', multiple: true });
  if (files.length > 0) await runCommand('transfer.import', files);
}

/** A job goes with the transformations that it runs, in a zip. */
export async function exportKettle(id: Id): Promise<void> {
  const nodes = (await documents.load('job', [id]))[0]?.nodes ?? [];
  const called = nodes.flatMap(
    (node) => (node.type === 'transformation' && project.summary('job', node.transformationId)?.id) || [],
  );
  const { fileName, content, findings } = await api.transfer.export({
    format: 'kettle',
    documents: [...new Set([id, ...called])].map((id) => ({ collection: 'job', id })),
  });
  download(fileName, content);
  const detail = findings.map(({ text }) => t(text)).join('\n');
  // What Kettle will do differently stays on the screen until it has been read.
  const hasLosses = findings.some(({ severity }) => severity !== 'info');
  toast(t(m.exported(fileName)), { tone: hasLosses ? 'error' : 'success', detail });
}

export function libraryItems(job: JobSummary): MenuItem[] {
  return [
    { label: t(m.rename), run: () => renameJob(job) },
    { label: t(m.duplicate), run: () => duplicateJob(job) },
    { label: t(m.exportKettle), run: () => exportKettle(job.id).catch(toastError) },
    'separator',
    { label: t(m.delete), danger: true, run: () => deleteJob(job) },
  ];
}
