<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './types.ts';

  interface Props {
    icon?: Icon;
    title: string;
    /** What to do next. */
    hint?: string;
    children?: Snippet;
  }

  let { icon: Glyph, title, hint, children }: Props = $props();
</script>

<div class="empty">
  {#if Glyph}<span class="glyph"><Glyph size={18} /></span>{/if}
  <p class="title">{title}</p>
  {#if hint}<p class="muted">{hint}</p>{/if}
  {#if children}<div class="actions hstack">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: var(--space-1);
    padding: var(--space-4);
    text-align: center;
  }
  .glyph {
    display: grid;
    flex: none;
    place-items: center;
    width: 36px;
    height: 36px;
    margin-bottom: var(--space-1);
    border-radius: var(--radius-lg);
    background: var(--bg-hover);
    color: var(--text-muted);
  }
  p {
    max-width: 380px;
    overflow-wrap: anywhere;
  }
  .title {
    font-weight: 600;
  }
  .actions {
    flex-wrap: wrap;
    justify-content: center;
    margin-top: var(--space-2);
  }
</style>
