<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Spinner from './Spinner.svelte';
  import type { Icon } from './types.ts';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
    size?: 'sm' | 'md';
    icon?: Icon;
    busy?: boolean;
  }

  let { variant = 'secondary', size = 'md', icon: Glyph, busy, disabled, children, ...rest }: Props = $props();
</script>

<button type="button" {...rest} class={[variant, size, rest.class]} disabled={disabled || busy}>
  {#if busy}<Spinner />{:else if Glyph}<Glyph size={14} />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control-height);
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    outline-offset: 1px;
    font-weight: 500;
    white-space: nowrap;
  }
  button:disabled {
    opacity: 0.5;
  }
  .sm {
    height: 24px;
    padding: 0 var(--space-2);
    font-size: var(--text-sm);
  }
  .secondary {
    border-color: var(--border-strong);
    background: var(--bg-raised);
    box-shadow: var(--shadow-sm);
  }
  .ghost {
    color: var(--text-muted);
  }
  .secondary:enabled:hover,
  .ghost:enabled:hover,
  .ghost[aria-expanded='true'] {
    background: var(--bg-hover);
    color: var(--text);
  }
  .ghost[aria-pressed='true'],
  .secondary[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent-text);
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
    box-shadow: var(--shadow-sm);
  }
  .primary:enabled:hover {
    background: var(--accent-hover);
  }
  .danger {
    background: var(--danger-solid);
    color: var(--on-accent);
  }
  .danger:enabled:hover {
    filter: brightness(0.92);
  }
</style>
