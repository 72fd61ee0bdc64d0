<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Severity } from '#shared/model/finding.ts';
  import SeverityIcon from './SeverityIcon.svelte';

  let { severity = 'info', children }: { severity?: Severity; children: Snippet } = $props();
</script>

<div
  class="notice"
  role={severity === 'error' ? 'alert' : 'note'}
  style:background="var(--{severity === 'error' ? 'danger' : severity}-soft)"
>
  <SeverityIcon {severity} />
  <div class="grow">{@render children()}</div>
</div>

<style>
  .notice {
    display: flex;
    flex: none;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }
  .notice > :global(svg) {
    margin-top: 2px;
  }
</style>
