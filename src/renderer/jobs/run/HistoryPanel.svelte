<script lang="ts">
  import type { JobRunDetail } from '#shared/job/run.ts';
  import type { RunRecord } from '#shared/run/record.ts';
  import RunDialog from '../../runs/RunDialog.svelte';
  import RunHistory from '../../runs/RunHistory.svelte';
  import { layout, type Tab } from '../../state/index.ts';
  import { openDialog } from '../../ui/index.ts';
  import { editorOf } from '../editor.svelte.ts';
  import NodeTable from './NodeTable.svelte';

  const { tab }: { tab: Tab } = $props();

  /** A run in progress keeps the canvas. */
  function open(record: RunRecord): unknown {
    const { runner } = editorOf(tab.id);
    if (runner.task.running || record.status === 'running') return openDialog(RunDialog, { record, result });
    runner.task.error = undefined;
    runner.show(record);
    layout.showPanel('job.log');
  }
</script>

{#snippet result(record: RunRecord)}<NodeTable nodes={(record.detail as JobRunDetail).nodes} />{/snippet}

<RunHistory subjectId={tab.id} onopen={open} />
