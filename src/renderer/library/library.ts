import { put, remove } from '#shared/documents/change.ts';
import type { Documents } from '#shared/documents/collections.ts';
import { freeName } from '#shared/job/nodes.ts';
import { newId, type Id } from '#shared/model/id.ts';
import { runKinds } from '#shared/run/record.ts';
import type { Text } from '#shared/text.ts';
import { documents, project, t, tabs } from '../state/index.ts';
import { askText, toast, type MenuItem } from '../ui/index.ts';
import { m } from './messages.ts';

type Kind = 'diagram' | 'job' | 'mapping';

interface Named {
  id: Id;
  name: string;
}

/** `formwork run` finds jobs and mappings alike by name, so they share their names. */
const rules = {
  diagram: { rivals: ['diagram'], taken: m.diagramTaken, deleted: m.deletedDiagram },
  job: { rivals: runKinds, taken: m.runnableTaken, deleted: m.deletedJob },
  mapping: { rivals: runKinds, taken: m.runnableTaken, deleted: m.deletedMapping },
} as const;

/** Names, adds, renames, duplicates and deletes the documents that a sidebar section lists. */
export class Library<C extends Kind> {
  readonly kind: C;

  constructor(kind: C) {
    this.kind = kind;
  }

  freeName(name: string, ownId?: Id): string {
    const rivals = rules[this.kind].rivals.flatMap((kind): readonly Named[] => project.lists[kind].all);
    return freeName(
      name,
      rivals.filter(({ id }) => id !== ownId),
      '_',
    );
  }

  nameProblem(name: string, ownId?: Id): string | undefined {
    return this.freeName(name, ownId) === name ? undefined : t(rules[this.kind].taken(name));
  }

  askName(title: Text, suggestion: string, ownId?: Id): Promise<string | undefined> {
    return askText({
      title: t(title),
      label: t(m.name),
      submitLabel: t(ownId ? m.rename : m.create),
      value: this.freeName(suggestion, ownId),
      validate: (name) => this.nameProblem(name, ownId),
    });
  }

  /** Resolves once the document is listed, to whether it was saved. */
  async add(label: Text, document: Documents[C]): Promise<boolean> {
    const saved = await documents.edit(label, [put(this.kind, document)]);
    await documents.settled();
    return saved;
  }

  open(id: Id): void {
    tabs.open({ kind: this.kind, id });
  }

  /** `own` goes between the common actions and Delete. */
  menuFor(item: Named, ...own: MenuItem[]): MenuItem[] {
    return [
      { label: t(m.rename), shortcut: 'F2', run: () => this.#rename(item) },
      { label: t(m.duplicate), run: () => this.#duplicate(item) },
      ...own,
      'separator',
      { label: t(m.delete), shortcut: 'Delete', danger: true, run: () => this.#delete(item) },
    ];
  }

  async #rename({ id, name: before }: Named): Promise<void> {
    const label = m.actOn(m.rename, before);
    const name = await this.askName(label, before, id);
    if (name) await documents.update(this.kind, id, label, (document) => ({ ...document, name }));
  }

  async #duplicate(original: Named): Promise<void> {
    const label = m.actOn(m.duplicate, original.name);
    const [document] = await documents.load(this.kind, [original.id]);
    const name = document && (await this.askName(label, `${original.name}_copy`));
    const id = newId();
    if (name && (await this.add(label, { ...document, id, name }))) this.open(id);
  }

  async #delete({ id, name }: Named): Promise<void> {
    const [document] = await documents.load(this.kind, [id]);
    if (!document || !(await documents.edit(m.actOn(m.delete, name), [remove(this.kind, id)]))) return;
    const run = (): unknown => this.add(m.actOn(m.restore, name), document);
    toast(t(rules[this.kind].deleted(name)), { action: { label: t(m.restore), run } });
  }
}
