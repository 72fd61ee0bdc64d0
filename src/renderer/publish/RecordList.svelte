<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import type { Snippet } from 'svelte';
  import type { Id } from '#shared/model/id.ts';
  import type { PublishSummary } from '#shared/plan/record.ts';
  import { activity } from '../connections/activity.svelte.ts';
  import { api, formatTime, project, t } from '../state/index.ts';
  import { EmptyState, openDialog, toastError } from '../ui/index.ts';
  import { m } from './messages.ts';
  import { statusOf, versionOf, whereOf } from './record-text.ts';
  import RecordDialog from './RecordDialog.svelte';
  import StatusBadge from './StatusBadge.svelte';

  /** With no table it lists every publish. `children` is offered when there is none. */
  let { tableId, children }: { tableId?: Id; children?: Snippet } = $props();

  const pollMs = 1000;
  let records = $state.raw<PublishSummary[]>();

  // A publish from the command line shows as a change of the table's state.
  const tableState = $derived(project.table(tableId)?.state);

  function load(): void {
    api.publish.history({ tableId }).then((found) => (records = found), toastError);
  }

  $effect(() => {
    void [activity.revision, tableState];
    load();
  });

  $effect(() => {
    if (!records?.some(({ status }) => status === 'publishing')) return;
    const timer = setTimeout(load, pollMs);
    return () => clearTimeout(timer);
  });

  async function show(id: number): Promise<void> {
    await api.publish.record({ id, tableId }).then((record) => openDialog(RecordDialog, { record }), toastError);
  }
</script>

<svelte:window onfocus={load} />

{#if records?.length}
  <ul aria-label={t(m.records)}>
    {#each records as record (record.id)}
      <li>
        <button type="button" onclick={() => show(record.id)}>
          <span class="hstack">
            <strong class="grow truncate">{whereOf(record)}</strong>
            <StatusBadge status={statusOf(record)} />
          </span>
          {#if record.description}<span class="truncate">{record.description}</span>{/if}
          <span class="truncate faint">{versionOf(record)} · {record.author} · {formatTime(record.startedAt)}</span>
        </button>
      </li>
    {/each}
  </ul>
{:else if records}
  <EmptyState icon={History} title={t(m.neverPublished)} hint={t(m.neverPublishedHint)} {children} />
{/if}

<style>
  ul {
    overflow-y: auto;
    padding: 0;
    list-style: none;
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    width: 100%;
    padding: var(--space-2) var(--space-3);
    border-bottom: var(--hairline);
  }
  button:hover {
    background: var(--bg-hover);
  }
  strong {
    font-weight: 500;
  }
  .faint {
    font-size: var(--text-sm);
  }
</style>
