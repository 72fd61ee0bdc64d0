<script lang="ts" generics="Value">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { useField } from './field.ts';
  import type { Choice } from './types.ts';

  interface Props {
    value: Value;
    options: readonly Choice<Value>[];
    label?: string;
    disabled?: boolean;
    size?: 'sm' | 'md';
    onchange?: (value: Value) => unknown;
  }

  let { value = $bindable(), options, label, disabled, size = 'md', onchange }: Props = $props();
  const field = useField();

  let picked: Value;

  /** The binding also calls this on mounting with no value, which is no choice of the user's. */
  function choose(chosen: Value): void {
    value = picked = chosen;
  }
</script>

<span>
  <select
    class={['control truncate', size]}
    {...field(label)}
    {disabled}
    bind:value={() => value, choose}
    onchange={() => onchange?.(picked)}
  >
    {#each options as option (option.value)}
      <option value={option.value} disabled={option.disabled}>{option.label}</option>
    {/each}
  </select>
  <ChevronDown size={13} />
</span>

<style>
  span {
    position: relative;
    display: inline-flex;
    align-items: center;
    min-width: 0;
  }
  select {
    padding-right: 26px;
    appearance: none;
  }
  .sm {
    height: 24px;
    font-size: var(--text-sm);
  }
  span > :global(svg) {
    position: absolute;
    right: var(--space-2);
    color: var(--text-faint);
    pointer-events: none;
  }
</style>
