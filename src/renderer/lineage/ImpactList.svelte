<script lang="ts">
  import type { Affected } from '#shared/lineage/impact.ts';
  import { t } from '../state/index.ts';
  import { KindIcon, VirtualList } from '../ui/index.ts';
  import { m, viaNames } from './messages.ts';

  interface Props {
    title: string;
    tables: Affected[];
    onpick: (table: Affected) => void;
  }

  const { title, tables, onpick }: Props = $props();
  const rowHeight = 44;

  function columnsOf({ columns, conditions = [] }: Affected): string {
    const names = columns.map(({ name }) => name).join(', ');
    const chosenBy = conditions.length > 0 ? t(m.chosenBy(conditions.map(({ name }) => name))) : '';
    return [names, chosenBy].filter(Boolean).join(' · ') || t(m.rowsOnly);
  }
</script>

<section aria-label={title} style:flex="0 1 {Math.max(tables.length * rowHeight, 24) + 32}px">
  <h3 class="caption">{title} <span class="faint">{tables.length.toLocaleString()}</span></h3>
  {#if tables.length === 0}
    <p class="faint">{t(m.none)}</p>
  {:else}
    <VirtualList items={tables} {rowHeight} key={({ tableId }) => tableId}>
      {#snippet children(table)}
        <button type="button" onclick={() => onpick(table)} title={columnsOf(table)}>
          <span class="hstack">
            <KindIcon kind={table.kind} size={14} />
            <span class="mono grow truncate">{table.name}</span>
            <small class="faint">{t(table.distance > 1 ? m.steps(table.distance) : viaNames[table.via])}</small>
          </span>
          <small class="muted truncate">{columnsOf(table)}</small>
        </button>
      {/snippet}
    </VirtualList>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-height: 56px;
  }

  h3 {
    flex: none;
    height: 32px;
    padding: var(--space-3) var(--space-3) 0;
  }

  p {
    padding: 0 var(--space-3);
  }

  button {
    min-width: 0;
    padding: 0 var(--space-3);
  }

  button:hover {
    background: var(--bg-hover);
  }

  small {
    flex: none;
    font-size: var(--text-xs);
  }

  button > small {
    display: block;
    padding-left: 22px;
  }
</style>
