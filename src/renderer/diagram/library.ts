import { arrangedDiagram } from '#shared/diagram/arrange.ts';
import { put, remove } from '#shared/documents/change.ts';
import { newId, type Id } from '#shared/model/id.ts';
import type { Text } from '#shared/text.ts';
import { documents, layout, project, t, tabs } from '../state/index.ts';
import { askText, toast } from '../ui/index.ts';
import { m } from './messages.ts';

function isTaken(name: string, exceptId?: Id): boolean {
  return project.diagrams.some((other) => other.id !== exceptId && other.name.toLowerCase() === name.toLowerCase());
}

function askName(title: Text, submit: Text, value: string, id?: Id): Promise<string | undefined> {
  const validate = (name: string): string | undefined => (isTaken(name, id) ? t(m.nameTaken(name)) : undefined);
  return askText({ title: t(title), label: t(m.name), submitLabel: t(submit), value, validate });
}

export function openDiagram(id: Id): void {
  tabs.open({ kind: 'diagram', id });
}

export async function createDiagram(tableIds: Id[] = []): Promise<void> {
  let number = 1;
  while (isTaken(t(m.defaultName(number)))) number++;
  const name = await askName(m.newDiagram, m.create, t(m.defaultName(number)));
  if (!name) return;
  const diagram = arrangedDiagram(name, await documents.load('table', tableIds));
  if (!(await documents.edit(m.newDiagram, [put('diagram', diagram)]))) return;
  await documents.settled();
  openDiagram(diagram.id);
  // An empty diagram is filled by dragging tables in, and those are in the model's explorer.
  if (tableIds.length === 0) layout.showSection('model');
}

export async function renameDiagram(id: Id): Promise<void> {
  const name = await askName(m.renameDiagram, m.rename, project.summary('diagram', id)?.name ?? '', id);
  if (name) await documents.update('diagram', id, m.renameDiagram, (diagram) => ({ ...diagram, name }));
}

export async function duplicateDiagram(id: Id): Promise<void> {
  const [original] = await documents.load('diagram', [id]);
  const name = original && (await askName(m.duplicateDiagram, m.create, t(m.copyName(original.name))));
  if (!name) return;
  const copy = { ...original, id: newId(), name };
  if (!(await documents.edit(m.duplicateDiagram, [put('diagram', copy)]))) return;
  await documents.settled();
  openDiagram(copy.id);
}

export async function deleteDiagram(id: Id): Promise<void> {
  const [diagram] = await documents.load('diagram', [id]);
  if (!diagram || !(await documents.edit(m.deleteDiagram, [remove('diagram', id)]))) return;
  const restore = (): unknown => documents.edit(m.restoreDiagram, [put('diagram', diagram)]);
  toast(t(m.deletedDiagram(diagram.name)), { action: { label: t(m.restore), run: restore } });
}
