import type { OpenProject, UndoState } from '#shared/api/app.ts';
import type { ProjectChanged } from '#shared/api/project.ts';
import type { Collection, Summaries, TableSummary } from '#shared/documents/collections.ts';
import { collections } from '#shared/documents/summarize.ts';
import type { Id } from '#shared/model/id.ts';
import { SummaryList } from './summary-list.svelte.ts';

type Lists = { [C in Collection]: SummaryList<Summaries[C]> };
type AnyList = SummaryList<Summaries[Collection]>;

/** The open project's summaries, each list sorted by name. With no project open the lists are empty. */
class ProjectState {
  path = $state<string>();
  name = $state('');
  isReadOnly = $state(false);
  /** Grows with every saved change. */
  revision = $state(0);
  history = $state.raw<UndoState>({});
  readonly lists = Object.fromEntries(collections.map((name) => [name, new SummaryList()])) as Lists;

  get tables(): readonly TableSummary[] {
    return this.lists.table.all;
  }

  get workspaces(): readonly Summaries['workspace'][] {
    return this.lists.workspace.all;
  }

  get folders(): readonly Summaries['folder'][] {
    return this.lists.folder.all;
  }

  get connections(): readonly Summaries['connection'][] {
    return this.lists.connection.all;
  }

  get diagrams(): readonly Summaries['diagram'][] {
    return this.lists.diagram.all;
  }

  summary<C extends Collection>(collection: C, id: Id | undefined): Summaries[C] | undefined {
    return id === undefined ? undefined : this.lists[collection].get(id);
  }

  table(id: Id | undefined): TableSummary | undefined {
    return this.summary('table', id);
  }

  show(open: OpenProject | undefined): void {
    this.path = open?.path;
    this.name = open?.name ?? '';
    this.isReadOnly = open?.isReadOnly ?? false;
    this.revision = open?.revision ?? 0;
    this.history = { undo: open?.undo, redo: open?.redo };
    for (const name of collections) (this.lists[name] as AnyList).reset(open?.summaries[name] ?? []);
  }

  apply({ revision, changes, undo, redo }: ProjectChanged): void {
    this.revision = revision;
    this.history = { undo, redo };
    for (const name of collections)
      (this.lists[name] as AnyList).apply(changes.filter((change) => change.collection === name));
  }
}

export const project = new ProjectState();
