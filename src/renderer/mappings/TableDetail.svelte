<script lang="ts">
  import Rows from '@lucide/svelte/icons/rows-3';
  import { scriptOf, type PlannedTable } from '#shared/mapping/plan.ts';
  import { t } from '../state/index.ts';
  import { Button, CodeView, Notice } from '../ui/index.ts';
  import { m } from './messages.ts';

  let { table, onrows }: { table: PlannedTable; onrows?: (table: string) => unknown } = $props();

  const sql = $derived(scriptOf({ setup: [], tables: [table] }));
</script>

<section aria-label={table.name}>
  <div class="hstack">
    <h2 class="grow mono">{table.sourceName === table.name ? table.name : `${table.sourceName} → ${table.name}`}</h2>
    {#if onrows}<Button size="sm" icon={Rows} onclick={() => onrows(table.name)}>{t(m.showRows)}</Button>{/if}
  </div>
  {#if table.reason}
    <Notice severity={table.action === 'fail' ? 'error' : 'info'}>{t(table.reason)} {table.detail ?? ''}</Notice>
  {/if}
  {#if table.changes.length > 0}
    <ul aria-label={t(m.changes)}>
      {#each table.changes as change (change)}<li>{t(change)}</li>{/each}
    </ul>
  {/if}
  {#if table.columns.length > 0}
    <table class="data-table" aria-label={t(m.types)}>
      <thead><tr><th>{t(m.column)}</th><th>{t(m.sourceType)}</th><th>{t(m.foreignType)}</th></tr></thead>
      <tbody>
        {#each table.columns as column (column)}
          <tr>
            <td class="mono">{column.name}</td>
            <td class="mono muted">{column.sourceType ?? '–'}</td>
            <td class={column.type ? 'mono' : 'unsupported'}>{column.type ?? t(m.unsupported)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  {#if sql}<CodeView code={sql} label={t(m.sqlOf(table.name))} dialect="postgres" height={240} />{/if}
</section>

<style>
  section {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-3);
    min-height: 0;
    padding: var(--space-3);
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  h2 {
    font-weight: 600;
  }
  ul {
    list-style: disc;
    padding-left: var(--space-4);
  }
  table thead th {
    position: static;
  }
  .unsupported {
    color: var(--warning);
  }
</style>
