<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    checked?: boolean;
    indeterminate?: boolean;
    label?: string;
    /** Keeps the label for screen readers only. */
    hideLabel?: boolean;
    disabled?: boolean;
    onchange?: (checked: boolean) => unknown;
    children?: Snippet;
  }

  let { checked = $bindable(), indeterminate, label, hideLabel, disabled, onchange, children }: Props = $props();

  function toggle(next: boolean): void {
    checked = next;
    onchange?.(next);
  }
</script>

<label class={{ faint: disabled }}>
  <input
    type="checkbox"
    aria-label={hideLabel ? label : undefined}
    {indeterminate}
    {disabled}
    bind:checked={() => checked ?? false, toggle}
  />
  {#if !hideLabel}<span>{label}{@render children?.()}</span>{/if}
</label>

<style>
  label {
    display: inline-flex;
    gap: var(--space-2);
    min-width: 0;
    user-select: none;
  }
  span {
    display: grid;
    grid-template-columns: minmax(0, auto);
    align-items: center;
    min-width: 0;
  }
</style>
