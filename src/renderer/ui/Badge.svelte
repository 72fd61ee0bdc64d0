<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Tone } from './types.ts';

  let { tone = 'neutral', children }: { tone?: Tone; children: Snippet } = $props();
</script>

<span
  style:color={tone === 'neutral' ? undefined : `var(--${tone === 'accent' ? 'accent-text' : tone})`}
  style:background={tone === 'neutral' ? undefined : `var(--${tone}-soft)`}
>
  {@render children()}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: 18px;
    padding: 0 6px;
    border-radius: var(--radius-sm);
    background: var(--bg-active);
    color: var(--text-muted);
    font: 500 var(--text-xs) var(--font-ui);
    white-space: nowrap;
  }
</style>
