<script lang="ts">
  import type { Snippet } from 'svelte';
  import { provideField } from './field.ts';

  let { label, hint, error, children }: { label: string; hint?: string; error?: string; children: Snippet } = $props();
  const id = $props.id();

  provideField(() => ({
    id,
    'aria-describedby': error || hint ? `${id}-note` : undefined,
    'aria-invalid': error ? true : undefined,
  }));
</script>

<div>
  <label for={id}>{label}</label>
  {@render children()}
  {#if error}
    <p id="{id}-note" class="error" role="alert">{error}</p>
  {:else if hint}
    <p id="{id}-note">{hint}</p>
  {/if}
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
    min-width: 0;
  }
  label {
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
  }
  p {
    color: var(--text-faint);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  .error {
    color: var(--danger);
  }
</style>
