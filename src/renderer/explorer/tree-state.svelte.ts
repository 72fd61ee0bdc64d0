import type { Id } from '#shared/model/id.ts';
import { plan } from '../planning/plan.svelte.ts';
import { project, remembered, selection, tabs } from '../state/index.ts';
import { searchTables } from '../state/table-search.ts';
import { buildTree, groupsWithin, pathTo, visibleRows, type Group, type Grouping, type Row } from './rows.ts';

/** Past this many tables, groups start closed. */
const smallProject = 300;

export const grouping = remembered<Grouping>('explorer.grouping', 'folder');
export const showDisplayNames = remembered('explorer.displayNames', true);
const openGroups = remembered<Record<string, boolean>>('explorer.open', {});

class Explorer {
  query = $state('');
  onlyUnsubmitted = $state(false);
  /** The key of the row that the keyboard is on. */
  cursor = $state<string>();
  /** Set to ask the view to take the focus; the view clears it. */
  focusRequest = $state<'tree' | 'filter'>();
  #anchor?: string;

  readonly filtering = $derived(this.query.trim() !== '' || this.onlyUnsubmitted);

  /** While filtering every group starts open, and folding one is not remembered. */
  #openInResults: Record<string, boolean> = $derived((void this.query, {}));

  readonly root: Group = $derived.by(() => {
    const found = searchTables(this.query);
    const tables = this.onlyUnsubmitted
      ? found.filter(({ id }) => ['draft', 'modified'].includes(project.table(id)?.state ?? ''))
      : found;
    return buildTree({
      workspaces: project.workspaces,
      folders: project.folders,
      tables,
      grouping: grouping.current,
      definitions: plan.definitions,
      hideEmpty: this.filtering,
    });
  });

  readonly rows: Row[] = $derived.by(() => {
    const chosen = this.filtering ? this.#openInResults : openGroups.current;
    const startsOpen = this.filtering || this.root.count <= smallProject;
    return visibleRows(this.root, (group) => chosen[group.key] ?? (startsOpen || group.type === 'workspace'));
  });

  readonly cursorIndex: number = $derived(
    this.cursor === undefined ? -1 : this.rows.findIndex((row) => row.key === this.cursor),
  );

  /** Where a new table or folder goes: at the cursor, or beside the open table. */
  get defaults(): Group['defaults'] {
    const row = this.rows[this.cursorIndex];
    const table = project.table(row?.table?.id ?? tabs.activeTableId);
    if (row?.group || !table) return (row?.group ?? this.root).defaults;
    const { workspaceId, folderId, kind, schema } = table;
    return { workspaceId, folderId, kind, schema };
  }

  setOpen(groups: Pick<Group, 'key'>[], open: boolean): void {
    const change = Object.fromEntries(groups.map(({ key }) => [key, open]));
    if (this.filtering) this.#openInResults = { ...this.#openInResults, ...change };
    else openGroups.current = { ...openGroups.current, ...change };
  }

  setAllOpen(open: boolean): void {
    this.setOpen(groupsWithin(this.root), open);
  }

  clearFilter(): void {
    this.query = '';
    this.onlyUnsubmitted = false;
  }

  reveal(tableId: Id): void {
    if (!pathTo(this.root, tableId)) this.clearFilter();
    this.setOpen(pathTo(this.root, tableId) ?? [], true);
    this.follow(tableId);
  }

  follow(key: string | undefined): void {
    this.cursor = this.#anchor = key;
  }

  select(row: Row): void {
    this.follow(row.key);
    if (row.table) selection.pick([row.table.id]);
    else selection.followTab();
  }

  toggle(row: Row): void {
    const ids = selection.tableIds;
    this.follow(row.key);
    if (row.table) selection.pick(ids.includes(row.key) ? ids.filter((id) => id !== row.key) : [...ids, row.key]);
  }

  extendTo(row: Row): void {
    this.#anchor ??= row.key;
    this.cursor = row.key;
    const anchorIndex = this.rows.findIndex(({ key }) => key === this.#anchor);
    const ends = [anchorIndex < 0 ? this.cursorIndex : anchorIndex, this.cursorIndex];
    selection.pick(this.rows.slice(Math.min(...ends), Math.max(...ends) + 1).flatMap(({ table }) => table?.id ?? []));
  }

  activate(row: Row): void {
    this.select(row);
    if (row.table) tabs.openTable(row.table.id);
    else this.setOpen([row.group], !row.open);
  }
}

export const explorer = new Explorer();
