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
  input {
    flex: none;
    width: 14px;
    height: 14px;
    margin: 2px 0;
    outline-offset: 1px;
    accent-color: var(--accent);
  }
  span {
    min-width: 0;
  }
</style>
