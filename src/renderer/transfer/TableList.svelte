<script lang="ts">
  import type { ImportedDocument, ImportedTable } from '#shared/api/transfer.ts';
  import { collectionNames } from '#shared/documents/names.ts';
  import { qualifiedName } from '#shared/model/table.ts';
  import { t } from '../state/index.ts';
  import { Badge, KindIcon, VirtualList } from '../ui/index.ts';
  import { m } from './messages.ts';

  let { tables, label }: { tables: (ImportedTable | ImportedDocument)[]; label: string } = $props();
  const tones = { deleted: 'danger', changed: 'warning', new: 'success', unchanged: 'neutral' } as const;

  // Changes to existing tables are what most needs a look.
  const ordered = $derived(Object.keys(tones).flatMap((status) => tables.filter((table) => table.status === status)));

  function detail({ changes, comment = '' }: ImportedTable): string {
    return changes.map((change) => t(change)).join(' · ') || comment;
  }
</script>

<VirtualList items={ordered} rowHeight={30} key={(table) => table.id} role="list" tabindex={0} aria-label={label}>
  {#snippet children(table)}
    <div class="row" role="listitem">
      <span><Badge tone={tones[table.status]}>{t(m[table.status])}</Badge></span>
      {#if 'collection' in table}
        <span></span><span class="truncate">{table.name}</span><span class="muted">
          {t(collectionNames[table.collection])}
        </span>
      {:else}
        <KindIcon kind={table.kind} />
        <span class="mono truncate" data-tooltip={qualifiedName(table).length > 32 ? qualifiedName(table) : undefined}>
          {qualifiedName(table)}
        </span>
        <span class={['truncate', table.removesColumns ? 'loses' : 'muted']} data-tooltip={detail(table) || undefined}>
          {detail(table)}
        </span>
        <span class="faint count">{t(m.columns(table.columnCount))}</span>
      {/if}
    </div>
  {/snippet}
</VirtualList>

<style>
  .row {
    display: grid;
    grid-template-columns: 76px 16px minmax(0, 5fr) minmax(0, 6fr) 80px;
    align-items: center;
    gap: var(--space-2);
    padding: 0 var(--space-5);
    border-bottom: var(--hairline);
  }
  .loses {
    color: var(--danger);
  }
  .count {
    text-align: end;
    white-space: nowrap;
  }
</style>
