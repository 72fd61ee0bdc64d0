import {
  changeGroup,
  changeNote,
  emptyGroupSize,
  frameAround,
  freePlace,
  noteSize,
  removeItems,
} from '#shared/diagram/edits.ts';
import { centreOf, type Box, type Point, type Size } from '#shared/diagram/geometry.ts';
import { itemsOf } from '#shared/diagram/scene.ts';
import { groupColours, type DiagramGroup, type DiagramNote, type GroupColour } from '#shared/model/diagram.ts';
import { newId } from '#shared/model/id.ts';
import { t } from '../state/index.ts';
import { askText } from '../ui/index.ts';
import type { DiagramEditor } from './diagram-editor.svelte.ts';
import { m } from './messages.ts';

/** A diagram's groups and notes. */
export class DiagramFrames {
  readonly #editor: DiagramEditor;
  /** The note being typed in. A new one is saved only once it has text. */
  writing = $state.raw<DiagramNote>();

  constructor(editor: DiagramEditor) {
    this.#editor = editor;
  }

  /** Around the selection if there is one. */
  async addGroup(at?: Point): Promise<void> {
    const { view, selected, diagram } = this.#editor;
    const name = await askText({ title: t(m.addGroup), label: t(m.name), submitLabel: t(m.create) });
    if (!name) return;
    const members = itemsOf(selected);
    const box = members.length > 0 ? frameAround(members) : this.#placed(emptyGroupSize, at);
    const colour = groupColours[(diagram.groups.length + 1) % groupColours.length] as GroupColour;
    const group = { id: newId(), name, colour, ...box };
    void this.#editor.edit(m.addGroup, (before) => ({ ...before, groups: [...before.groups, group] }));
    view.select([group.id]);
    view.bringIntoView(view.selection);
    view.focus();
  }

  async renameGroup({ id, name: value }: DiagramGroup): Promise<void> {
    const name = await askText({ title: t(m.renameGroup), label: t(m.name), submitLabel: t(m.rename), value });
    if (name) await this.#editor.edit(m.renameGroup, (diagram) => changeGroup(diagram, id, { name }));
  }

  async recolourGroup({ id }: DiagramGroup, colour: GroupColour): Promise<void> {
    await this.#editor.edit(m.recolourGroup, (diagram) => changeGroup(diagram, id, { colour }));
  }

  addNote(at?: Point): void {
    this.editNote({ id: newId(), text: '', ...this.#placed(noteSize, at) });
  }

  editNote(note: DiagramNote): void {
    this.#editor.view.show(note);
    this.writing = note;
  }

  /** A note left with no text goes. */
  saveNote(note: DiagramNote, text: string): void {
    if (this.writing !== note) return;
    this.writing = undefined;
    const isNew = !this.#editor.diagram.notes.some(({ id }) => id === note.id);
    void this.#editor.edit(isNew ? m.addNote : m.editNote, (diagram) => {
      // eslint-disable-next-line svelte/prefer-svelte-reactivity -- an argument, not state
      if (!text.trim()) return removeItems(diagram, new Set([note.id]));
      return isNew
        ? { ...diagram, notes: [...diagram.notes, { ...note, text }] }
        : changeNote(diagram, note.id, { text });
    });
  }

  #placed(size: Size, at?: Point): Box {
    const { view, scene } = this.#editor;
    const middle = centreOf(view.visible);
    const wanted = { ...size, ...(at ?? { x: middle.x - size.width / 2, y: middle.y - size.height / 2 }) };
    return { ...size, ...freePlace(wanted, at ? [] : [...scene.cards, ...scene.notes]) };
  }
}
