<script lang="ts" generics="Value extends string">
  import { RadioGroup } from 'bits-ui';
  import type { Choice } from './types.ts';

  interface Props {
    value: Value;
    options: readonly Choice<Value>[];
    label: string;
    disabled?: boolean;
    onchange?: (value: Value) => unknown;
  }

  let { value = $bindable(), options, label, disabled, onchange }: Props = $props();

  function choose(chosen: string): void {
    value = chosen as Value;
    onchange?.(chosen as Value);
  }
</script>

<RadioGroup.Root
  class="segmented"
  orientation="horizontal"
  aria-label={label}
  {disabled}
  bind:value={() => value, choose}
>
  {#each options as option (option.value)}
    <RadioGroup.Item type="button" value={option.value} disabled={option.disabled} data-tooltip={option.detail}>
      {#if option.icon}<option.icon size={14} color={option.iconColor} />{/if}
      {option.label}
    </RadioGroup.Item>
  {/each}
</RadioGroup.Root>

<style>
  :global {
    .segmented {
      display: inline-flex;
      flex: none;
      width: fit-content;
      height: var(--control-height);
      padding: 2px;
      border-radius: 7px;
      background: var(--bg-hover);
    }
    .segmented > button {
      display: flex;
      align-items: center;
      gap: 6px;
      padding: 0 10px;
      border-radius: 5px;
      color: var(--text-muted);
      font-size: var(--text-sm);
      font-weight: 500;
      white-space: nowrap;
    }
    .segmented > [aria-checked='true'] {
      background: var(--bg-thumb);
      color: var(--text);
      box-shadow:
        0 0 0 1px var(--border),
        var(--shadow-sm);
    }
    .segmented > :disabled {
      opacity: 0.5;
    }
  }
</style>
