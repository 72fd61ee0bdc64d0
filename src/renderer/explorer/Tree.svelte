<script lang="ts">
  import { untrack } from 'svelte';
  import type { Id } from '#shared/model/id.ts';
  import type { Folder } from '#shared/model/workspace.ts';
  import { selection, t, tableDragType, tabs } from '../state/index.ts';
  import { showContextMenu, showMenu, VirtualList } from '../ui/index.ts';
  import { explorer } from './tree-state.svelte.ts';
  import { isWithin, moveFolder } from './folder-actions.ts';
  import { m } from './messages.ts';
  import { folderOf, menuFor } from './row-menu.ts';
  import { moveTables } from './table-actions.ts';
  import { treeAction } from './tree-keys.ts';
  import type { Group, Row } from './rows.ts';
  import TreeRow from './TreeRow.svelte';

  const id = $props.id();

  let list: VirtualList<Row>;
  let dragged: { folder?: Folder; tableIds: Id[] } | undefined;
  let dropGroup = $state.raw<Group>();

  const selected = $derived(new Set(selection.tableIds));

  function onclick(event: MouseEvent, row: Row): void {
    if (event.shiftKey) explorer.extendTo(row);
    else if (event.ctrlKey || event.metaKey) explorer.toggle(row);
    else explorer.activate(row);
  }

  function onkeydown(event: KeyboardEvent): void {
    const asksForMenu = event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey);
    const anchor = document.getElementById(`${id}-${explorer.cursor}`) ?? (event.currentTarget as Element);
    const action = asksForMenu
      ? () => showMenu(anchor, menuFor(explorer.rows[explorer.cursorIndex]))
      : treeAction(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  function ondragstart({ dataTransfer }: DragEvent, row: Row): void {
    const tableIds = row.table ? (selected.has(row.key) ? [...selected] : [row.key]) : [];
    dragged = { folder: folderOf(row.group), tableIds };
    if (row.table) dataTransfer?.setData(tableDragType, tableIds.join());
  }

  function ondragover(event: DragEvent, group: Group): void {
    if (!dragged) return;
    event.stopPropagation();
    const isPlace = group.type === 'folder' || (group.type === 'workspace' && group.name !== '');
    dropGroup = isPlace && !(dragged.folder && isWithin(group.defaults.folderId, dragged.folder)) ? group : undefined;
    if (dropGroup) event.preventDefault();
  }

  function ondrop(): void {
    if (!dragged || !dropGroup) return;
    void (dragged.folder
      ? moveFolder(dragged.folder, dropGroup.defaults)
      : moveTables(dragged.tableIds, dropGroup.defaults));
    dragged = dropGroup = undefined;
  }

  /** Rows are sorted by name, so a twin is always a neighbour. */
  function isAmbiguous(row: Row, index: number): boolean {
    return [index - 1, index + 1].some((near) => explorer.rows[near]?.table?.name === row.table?.name);
  }

  $effect(() => {
    const tableId = tabs.activeTableId;
    if (tableId) untrack(() => explorer.follow(tableId));
  });

  $effect(() => {
    void explorer.query;
    untrack(() => list.scrollToIndex(0));
  });

  $effect(() => {
    void explorer.cursor;
    void explorer.focusRequest;
    untrack(() => explorer.cursorIndex >= 0 && list.scrollToIndex(explorer.cursorIndex));
  });

  $effect(() => {
    if (explorer.focusRequest !== 'tree') return;
    list.focus();
    explorer.focusRequest = undefined;
  });
</script>

<VirtualList
  bind:this={list}
  items={explorer.rows}
  rowHeight={26}
  role="tree"
  tabindex={0}
  aria-label={t(m.tables)}
  aria-multiselectable="true"
  aria-activedescendant={explorer.cursorIndex >= 0 ? `${id}-${explorer.cursor}` : undefined}
  style="padding-right: 6px; outline: 0"
  {onkeydown}
  onfocus={({ currentTarget }) =>
    explorer.cursorIndex < 0 && currentTarget.matches(':focus-visible') && explorer.follow(explorer.rows[0]?.key)}
  oncontextmenu={(event) => showContextMenu(event, menuFor(undefined))}
  ondragover={(event) => ondragover(event, explorer.root)}
  ondragleave={() => (dropGroup = undefined)}
  ondragend={() => (dragged = dropGroup = undefined)}
  {ondrop}
>
  {#snippet children(row, index)}
    <TreeRow
      {row}
      id="{id}-{row.key}"
      selected={selected.has(row.key)}
      cursor={row.key === explorer.cursor}
      dropTarget={row.key === dropGroup?.key}
      ambiguous={isAmbiguous(row, index)}
      draggable={row.table !== undefined || row.group.type === 'folder'}
      onclick={(event) => onclick(event, row)}
      oncontextmenu={(event) => showContextMenu(event, menuFor(row))}
      ondragstart={(event) => ondragstart(event, row)}
      ondragover={(event) => ondragover(event, row.group ?? row.parent)}
    />
  {/snippet}
</VirtualList>
