<!-- The runs of one mapping or job. -->
<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import type { Snippet } from 'svelte';
  import type { Id } from '#shared/model/id.ts';
  import type { RunRecord } from '#shared/run/record.ts';
  import { api, t } from '../state/index.ts';
  import { EmptyState, openDialog } from '../ui/index.ts';
  import HistoryList from './HistoryList.svelte';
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
</script>

<HistoryList
  label={t(m.runs)}
  read={() => api.runs.history({ subjectId })}
  unfinished="running"
  onopen={({ id }) => api.runs.record({ id }).then(onopen)}
>
  {#snippet children(run)}
    {const line = $derived(run.status === 'failed' ? run.error?.text : run.headline)}
    <span class="hstack">
      <RunBadge status={run.status} />
      <span class="grow truncate">{line ? t(line) : ''}</span>
    </span>
    <small class="truncate faint">{factsOf(run)}</small>
  {/snippet}
  {#snippet empty()}<EmptyState icon={History} title={t(m.neverRun)} hint={t(m.neverRunHint)} />{/snippet}
</HistoryList>
