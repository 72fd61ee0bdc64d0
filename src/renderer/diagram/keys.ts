import { keyWireId } from '#shared/diagram/er-scene.ts';
import { describeKey, draftKey, keyProblems, withKey, type KeyDraft } from '#shared/diagram/foreign-keys.ts';
import { update } from '#shared/documents/change.ts';
import { isOffline, type Table } from '#shared/model/table.ts';
import type { FieldRef } from '../canvas/scene/gestures.svelte.ts';
import { documents, findTable, t } from '../state/index.ts';
import { openDialog, toast } from '../ui/index.ts';
import ForeignKeyDialog from './ForeignKeyDialog.svelte';
import { m } from './messages.ts';

export function keyOfWire(wireId: string): KeyDraft | undefined {
  const child = findTable(wireId.split('/')[0] ?? '');
  const key = child?.foreignKeys.find(({ id }) => keyWireId(child.id, id) === wireId);
  const parent = key && findTable(key.tableId);
  return child && key && parent && { child, key, parent };
}

/** Returns the id of the key's wire. */
async function saveKey({ child, key }: KeyDraft): Promise<string | undefined> {
  const label = child.foreignKeys.some(({ id }) => id === key.id) ? m.editKey : m.addKey;
  const saved = await documents.update('table', child.id, label, (table) => withKey(table, key));
  return saved ? keyWireId(child.id, key.id) : undefined;
}

export async function editKey(draft: KeyDraft): Promise<string | undefined> {
  const edited = await openDialog(ForeignKeyDialog, { draft });
  return edited && saveKey(edited);
}

/** For the keyboard: the dialog asks for everything that a drawn wire would have said. */
export function addKey(child: Table): Promise<string | undefined> {
  return editKey(draftKey({ table: child, columnId: '' }, { table: child }));
}

/** A key with nothing doubtful about it is made at once. Any other is shown first. */
export async function drawKey(from: FieldRef, to: Partial<FieldRef>): Promise<string | undefined> {
  const [source, target] = [findTable(from.cardId), findTable(to.cardId ?? '')];
  if (!source || !target) return undefined;
  const draft = draftKey({ table: source, columnId: from.rowId }, { table: target, columnId: to.rowId });
  const [problem] = keyProblems(draft);
  const isPlain = draft.key.columnIds.length === 1 && draft.key.referencedColumnIds[0] !== '';
  if (problem?.severity === 'error' && (isPlain || !isOffline(source.kind) || !isOffline(target.kind))) {
    return void toast(t(problem.text));
  }
  return problem || !isPlain ? editKey(draft) : saveKey(draft);
}

export async function deleteKeys(keys: KeyDraft[]): Promise<void> {
  const changes = [...Map.groupBy(keys, ({ child }) => child)].map(([table, going]) => {
    const foreignKeys = table.foreignKeys.filter((key) => !going.some((draft) => draft.key === key));
    return update('table', table, { ...table, foreignKeys });
  });
  if (keys.length > 0 && (await documents.edit(m.deleteKey, changes))) {
    const action = { label: t(m.restore), run: () => Promise.all(keys.map(saveKey)) };
    toast(t(m.deletedKey(keys.map(describeKey).join('; '))), { action });
  }
}
