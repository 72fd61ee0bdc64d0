import type { Point } from '#shared/diagram/geometry.ts';
import { itemsOf, type Card } from '#shared/diagram/scene.ts';
import { describeKey } from '#shared/diagram/foreign-keys.ts';
import { keyWireId } from '#shared/diagram/er-scene.ts';
import { groupColours, type DiagramGroup } from '#shared/model/diagram.ts';
import { isOffline } from '#shared/model/table.ts';
import { m as canvasWords } from '../canvas/messages.ts';
import { m as lineageWords } from '../lineage/messages.ts';
import { findTable, runCommand, t, tabs } from '../state/index.ts';
import type { MenuAction, MenuItem } from '../ui/types.ts';
import type { DiagramEditor } from './diagram-editor.svelte.ts';
import { addKey, editKey, keyOfWire } from './keys.ts';
import { colourNames, m } from './messages.ts';

/** What Enter and a double click do to the one selected thing. */
export function mainAction(editor: DiagramEditor, rowId?: string): MenuAction | undefined {
  const { selected, frames, view } = editor;
  const [[card], [group], [note], [wire]] = [selected.cards, selected.groups, selected.notes, selected.wires];
  const key = wire && keyOfWire(wire.id);
  if (view.selection.size !== 1) return undefined;
  if (card) return { label: t(canvasWords.openTable), run: () => tabs.openTable(card.id, { itemId: rowId }) };
  if (group) return { label: t(m.renameGroup), run: () => frames.renameGroup(group) };
  if (note) return { label: t(m.editNote), run: () => frames.editNote(note) };
  return key && { label: t(m.editKey), run: () => editKey(key) };
}

function cardItems({ id: tableId }: Card, columnId?: string): MenuItem[] {
  const table = findTable(tableId);
  const lineage = { label: t(lineageWords.showLineage), run: () => runCommand('lineage.open', { tableId, columnId }) };
  if (!table || !isOffline(table.kind)) return [lineage];
  const keys = table.foreignKeys.flatMap(({ id }) => keyOfWire(keyWireId(tableId, id)) ?? []);
  const items = keys.map((key) => ({ label: describeKey(key), run: () => editKey(key) }));
  return [
    lineage,
    { label: t(m.addKey), run: () => addKey(table) },
    { label: t(m.editKey), disabled: items.length === 0, items },
  ];
}

function colourItem({ frames }: DiagramEditor, group: DiagramGroup): MenuItem {
  const items = groupColours.map((colour) => ({
    label: t(colourNames[colour]),
    checked: colour === group.colour,
    run: () => frames.recolourGroup(group, colour),
  }));
  return { label: t(m.colour), items };
}

function backgroundMenu(editor: DiagramEditor, at?: Point): MenuItem[] {
  return [
    { label: t(m.addTables), shortcut: 'A', run: () => editor.tables.choose() },
    { label: t(m.addAll), run: () => editor.tables.addAll() },
    { label: t(m.addGroup), shortcut: 'G', run: () => editor.frames.addGroup(at) },
    { label: t(m.addNote), shortcut: 'T', run: () => editor.frames.addNote(at) },
    'separator',
    { label: t(m.layOut), shortcut: 'L', run: () => editor.layOut() },
  ];
}

export function menuOf(editor: DiagramEditor, at?: Point, rowId?: string): MenuItem[] {
  const { selected, view } = editor;
  const count = itemsOf(selected).length;
  if (count + selected.wires.length === 0) return backgroundMenu(editor, at);
  const main = mainAction(editor, rowId);
  const items: MenuItem[] = main ? [{ ...main, shortcut: 'Enter' }] : [];
  if (view.selection.size === 1) {
    items.push(...selected.cards.flatMap((card) => cardItems(card, rowId)));
    items.push(...selected.groups.map((group) => colourItem(editor, group)));
  }
  if (selected.cards.length > 0) {
    items.push(
      {
        label: t(m.showNeighbours),
        shortcut: 'N',
        checked: editor.showsNeighbours,
        run: () => editor.toggleNeighbours(),
      },
      { label: t(m.addRelated), shortcut: 'R', run: () => editor.tables.addRelated() },
      { label: t(m.groupSelection), shortcut: 'G', run: () => editor.frames.addGroup() },
    );
  }
  if (count > 1 || selected.groups.length > 0)
    items.push({ label: t(m.layOutSelection), run: () => editor.layOutSelection() });
  const removal = { label: t(count > 0 ? m.remove : m.deleteKey), danger: count === 0 };
  return [...items, 'separator', { ...removal, shortcut: 'Delete', run: () => editor.removeSelection() }];
}
