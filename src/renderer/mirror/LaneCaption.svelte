<script lang="ts">
  import { t } from '../state/index.ts';
  import type { Lane } from './board.ts';
  import { m } from './messages.ts';

  const { lane, detail }: { lane: Lane; detail?: string } = $props();
</script>

<div>
  <span class="caption">{t(m.lane(lane))}</span>
  {#if detail}<span class="faint truncate">{detail}</span>{/if}
</div>

<style>
  div {
    position: absolute;
    inset: -24px 2px auto;
    display: flex;
    justify-content: space-between;
    gap: var(--space-2);
    font-size: var(--text-sm);
    white-space: nowrap;
  }
</style>
