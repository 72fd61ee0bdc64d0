<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { formatShortcut } from './shortcut.ts';
  import type { Icon } from './types.ts';

  interface Props extends HTMLButtonAttributes {
    icon: Icon;
    /** Its accessible name and its tooltip. */
    label: string;
    shortcut?: string;
    pressed?: boolean;
    size?: 'sm' | 'md';
  }

  let { icon: Glyph, label, shortcut, pressed, size = 'md', ...rest }: Props = $props();
</script>

<button
  type="button"
  aria-label={label}
  aria-pressed={pressed}
  data-tooltip={shortcut ? `${label}  ${formatShortcut(shortcut)}` : label}
  {...rest}
  class={[size, rest.class]}
>
  <Glyph size={size === 'sm' ? 14 : 15} />
</button>

<style>
  button {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: var(--control-height);
    height: var(--control-height);
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  .sm {
    width: 22px;
    height: 22px;
    border-radius: var(--radius-sm);
  }
  button:enabled:hover,
  button[aria-expanded='true'] {
    background: var(--bg-hover);
    color: var(--text);
  }
  button[aria-pressed='true'] {
    background: var(--bg-active);
    color: var(--text);
  }
  button:disabled {
    opacity: 0.4;
  }
</style>
