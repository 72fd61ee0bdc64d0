import { put, remove } from '#shared/documents/change.ts';
import type { Mapping } from '#shared/mapping/mapping.ts';
import { newId, type Id } from '#shared/model/id.ts';
import { runKinds } from '#shared/run/record.ts';
import type { Text } from '#shared/text.ts';
import { documents, layout, project, t, tabs } from '../state/index.ts';
import { askText, openDialog, toast } from '../ui/index.ts';
import { m } from './messages.ts';

/** `formwork run` finds mappings and jobs alike by name. */
export function nameProblem(name: string, ownId?: Id): string | undefined {
  const others = runKinds.flatMap((kind): readonly { id: Id; name: string }[] => project.lists[kind].all);
  const isTaken = others.some((other) => other.id !== ownId && other.name.toLowerCase() === name.trim().toLowerCase());
  return isTaken ? t(m.nameTaken(name)) : undefined;
}

async function add(label: Text, mapping: Mapping | undefined): Promise<void> {
  if (!mapping || !(await documents.edit(label, [put('mapping', mapping)]))) return;
  await documents.settled();
  layout.showSection('mappings');
  tabs.open({ kind: 'mapping', id: mapping.id });
}

export async function createMapping(): Promise<void> {
  await add(m.newMapping, await openDialog((await import('./NewMappingDialog.svelte')).default, {}));
}

function askName(title: Text, value: string, ownId?: Id): Promise<string | undefined> {
  return askText({
    title: t(title),
    label: t(m.name),
    submitLabel: t(title),
    value,
    validate: (name) => nameProblem(name, ownId),
  });
}

export async function renameMapping(id: Id): Promise<void> {
  const name = await askName(m.rename, project.summary('mapping', id)?.name ?? '', id);
  if (name) await documents.update('mapping', id, m.rename, (mapping) => ({ ...mapping, name }));
}

export async function duplicateMapping(id: Id): Promise<void> {
  const [original] = await documents.load('mapping', [id]);
  const name = original && (await askName(m.duplicate, `${original.name}_copy`));
  if (name) await add(m.duplicate, { ...original, id: newId(), name });
}

export async function deleteMapping(id: Id): Promise<void> {
  const [mapping] = await documents.load('mapping', [id]);
  if (!mapping || !(await documents.edit(m.delete, [remove('mapping', id)]))) return;
  toast(t(m.deleted(mapping.name)), { action: { label: t(m.restore), run: () => add(m.restore, mapping) } });
}
