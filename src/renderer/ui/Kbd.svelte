<script lang="ts">
  import { formatShortcut } from './shortcut.ts';

  let { shortcut }: { shortcut: string } = $props();
</script>

<kbd>{formatShortcut(shortcut)}</kbd>

<style>
  kbd {
    flex: none;
    padding: 0 5px;
    border: var(--hairline);
    border-radius: var(--radius-sm);
    color: var(--text-faint);
    font: var(--text-xs) / 16px var(--font-ui);
    white-space: nowrap;
  }
</style>
