<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import CheckCheck from '@lucide/svelte/icons/check-check';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import type { NodeRun } from '#shared/job/run.ts';
  import { m as runWords } from '../../runs/messages.ts';
  import { t } from '../../state/index.ts';
  import { Spinner } from '../../ui/index.ts';
  import { m } from '../messages.ts';

  const { run, counts }: { run: NodeRun; counts?: boolean } = $props();
  const icons = { running: Spinner, succeeded: CircleCheck, failed: CircleX, cancelled: Ban, skipped: CheckCheck };

  const Glyph = $derived(icons[run.status]);
  const status = $derived(t(run.status === 'skipped' ? m.skipped : runWords[run.status]));
  // Rows count as written only once they are committed, and those of a failed step went nowhere.
  const rows = $derived(['running', 'succeeded'].includes(run.status) ? run.written || run.read : undefined);
  const figures = $derived(
    counts && rows !== undefined ? [m.rows(rows), ...(run.rowsPerSecond ? [m.perSecond(run.rowsPerSecond)] : [])] : [],
  );
</script>

<span class={['hstack muted', run.status]} data-tooltip={run.error && t(run.error.text)}>
  <Glyph size={12} />
  <span class={{ 'visually-hidden': figures.length > 0 }}>{status}</span>
  {figures.map(t).join(' · ')}
</span>

<style>
  .hstack {
    gap: var(--space-1);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .running {
    color: var(--info);
  }
  .succeeded {
    color: var(--success);
  }
  .failed {
    color: var(--danger);
  }
</style>
