<!-- The runs of one mapping or job. It follows `activity`, and runs from the command line when the window regains focus. -->
<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import type { Snippet } from 'svelte';
  import type { Id } from '#shared/model/id.ts';
  import type { RunRecord, RunSummary } from '#shared/run/record.ts';
  import { activity } from '../connections/activity.svelte.ts';
  import { api, t } from '../state/index.ts';
  import { EmptyState, openDialog, toastError } from '../ui/index.ts';
  import { m } from './messages.ts';
  import { factsOf } from './run-text.ts';
  import RunBadge from './RunBadge.svelte';
  import RunDialog from './RunDialog.svelte';

  interface Props {
    subjectId: Id;
    /** Shows a record's `detail`, in a tab beside its log. */
    result?: Snippet<[RunRecord]>;
    /** Takes the place of the dialog that a click opens. */
    onopen?: (record: RunRecord) => unknown;
  }

  let { subjectId, result, onopen = (record) => openDialog(RunDialog, { record, result }) }: Props = $props();

  const pollMs = 1000;
  let runs = $state.raw<RunSummary[]>();

  function load(): void {
    api.runs.history({ subjectId }).then((found) => (runs = found), toastError);
  }

  $effect(() => {
    void activity.revision;
    load();
  });

  $effect(() => {
    if (!runs?.some(({ status }) => status === 'running')) return;
    const timer = setTimeout(load, pollMs);
    return () => clearTimeout(timer);
  });
</script>

<svelte:window onfocus={load} />

{#if runs?.length}
  <ul aria-label={t(m.runs)}>
    {#each runs as run (run.id)}
      {const line = $derived(run.status === 'failed' ? run.error?.text : run.headline)}
      <li>
        <button type="button" onclick={() => api.runs.record({ id: run.id }).then(onopen, toastError)}>
          <span class="hstack">
            <RunBadge status={run.status} />
            <span class="grow truncate">{line ? t(line) : ''}</span>
          </span>
          <small class="truncate faint">{factsOf(run)}</small>
        </button>
      </li>
    {/each}
  </ul>
{:else if runs}
  <EmptyState icon={History} title={t(m.neverRun)} hint={t(m.neverRunHint)} />
{/if}

<style>
  ul {
    overflow-y: auto;
    padding: 0;
    list-style: none;
  }
  li {
    border-bottom: var(--hairline);
  }
  li:hover {
    background: var(--bg-hover);
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    width: 100%;
    padding: var(--space-2) var(--space-3);
  }
  small {
    font-size: var(--text-sm);
  }
</style>
