<script lang="ts">
  import type { NodeRun } from '#shared/job/run.ts';
  import { m as runWords } from '../../runs/messages.ts';
  import { t } from '../../state/index.ts';
  import { m, pathNames } from '../messages.ts';
  import NodeStatus from './NodeStatus.svelte';

  const { nodes }: { nodes: NodeRun[] } = $props();
  const byEntry = $derived(Map.groupBy(nodes, ({ entryId }) => entryId));
  const rows = $derived(
    byEntry.get(undefined)?.flatMap((entry) => [entry, ...(byEntry.get(entry.nodeId) ?? [])]) ?? [],
  );
</script>

<table class="data-table" aria-label={t(runWords.result)}>
  <thead>
    <tr>
      {#each [m.name, m.status, m.path] as heading (heading)}<th>{t(heading)}</th>{/each}
      {#each [m.read, m.written, m.rejected, m.rate, m.time] as heading (heading)}<th class="number">
          {t(heading)}
        </th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as run, index (index)}
      <tr>
        <td class={['truncate', { 'step muted': run.entryId }]}>{run.name}</td>
        <td><NodeStatus {run} /></td>
        <td>{run.path ? t(pathNames[run.path]) : ''}</td>
        {#each [run.read, run.written, run.rejected, run.rowsPerSecond] as count, column (column)}
          <td class="number">{count === undefined ? '' : t(m.number(count))}</td>
        {/each}
        <td class="number">{t(runWords.seconds(run.milliseconds / 1000))}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table :is(th, td) {
    height: 24px;
    padding: 0 var(--space-2);
    font-size: var(--text-sm);
    white-space: nowrap;
  }
  .truncate {
    max-width: 200px;
  }
  table .step {
    padding-left: var(--space-5);
  }
  table .number {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
