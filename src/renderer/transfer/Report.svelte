<script lang="ts">
  import type { ImportReport } from '#shared/api/transfer.ts';
  import type { Id } from '#shared/model/id.ts';
  import { t } from '../state/index.ts';
  import { Button, Checkbox, EmptyState, FindingList, Notice, Tabs } from '../ui/index.ts';
  import { m } from './messages.ts';
  import SkippedList from './SkippedList.svelte';
  import TableList from './TableList.svelte';

  interface Props {
    report: ImportReport;
    busy: boolean;
    /** The dropped tables that the user ticked. */
    drops: Id[];
  }

  let { report, busy, drops = $bindable() }: Props = $props();
  const parts = ['tables', 'drops', 'skipped', 'notes'] as const;

  let picked = $state<(typeof parts)[number]>();
  const options = $derived(
    parts
      .filter((part) => part === 'tables' || report[part].length > 0)
      .map((part) => ({ value: part, label: t(m[part]), count: report[part].length })),
  );
  const part = $derived(options.find(({ value, count }) => (picked ? value === picked : count > 0))?.value ?? 'tables');
  const failures = $derived(report.skipped.filter((item) => item.kind === 'failed').length);
  const warnings = $derived(report.notes.filter((note) => note.code === 'credential-replaced'));
  const manyFiles = $derived(report.files.length > 1);

  function tick(tableId: Id, checked: boolean): void {
    drops = checked ? [...drops, tableId] : drops.filter((id) => id !== tableId);
  }
</script>

<div class="tabs"><Tabs value={part} {options} label={t(m.contents)} onchange={(value) => (picked = value)} /></div>
{#if part === 'tables' && (failures > 0 || warnings[0])}
  <div class="notice">
    <Notice severity="warning">
      <span class="hstack">
        <span class="grow">{t(failures > 0 || !warnings[0] ? m.failures(failures) : warnings[0].text)}</span>
        <Button size="sm" onclick={() => (picked = failures > 0 ? 'skipped' : 'notes')}>{t(m.show)}</Button>
      </span>
    </Notice>
  </div>
{/if}

<div class={['part', part]} role="tabpanel" tabindex="0" aria-label={t(m[part])} aria-busy={busy}>
  {#if part === 'tables' && report.tables.length === 0}
    <EmptyState title={t(m.noTables)} hint={t(m.noTablesHint)} />
  {:else if part === 'tables'}
    <TableList tables={report.tables} />
  {:else if part === 'skipped'}
    <SkippedList skipped={report.skipped} {manyFiles} />
  {:else if part === 'notes'}
    <FindingList findings={report.notes} label={t(m.notes)} />
  {:else}
    <p class="muted">{t(m.dropsHint)}</p>
    {#each report.drops as { tableId, name, file, line } (tableId)}
      <div class="hstack">
        <Checkbox
          checked={drops.includes(tableId)}
          label={t(m.deleteTable(name))}
          onchange={(checked) => tick(tableId, checked)}
        />
        <span class="faint">{t(m.line(line, manyFiles ? file : undefined))}</span>
      </div>
    {/each}
  {/if}
</div>

<style>
  .tabs :global(> *) {
    padding-inline: var(--space-5);
  }
  .notice {
    padding: var(--space-3) var(--space-5) var(--space-1);
  }
  .part {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: auto;
    outline-offset: -2px;
  }
  .part[aria-busy='true'] {
    opacity: 0.6;
  }
  .notes {
    padding: var(--space-2) var(--space-3);
  }
  .drops {
    gap: var(--space-2);
    padding: var(--space-3) var(--space-5);
  }
</style>
