<!-- A strip of tabs. The caller shows the content of `value` beneath it. -->
<script lang="ts" generics="Value extends string">
  import { Tabs } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import type { Choice } from './types.ts';

  interface Props {
    value: Value;
    options: readonly Choice<Value>[];
    label: string;
    onchange?: (value: Value) => unknown;
    /** Controls at the far end of the strip. */
    actions?: Snippet;
  }

  let { value = $bindable(), options, label, onchange, actions }: Props = $props();

  function choose(chosen: string): void {
    value = chosen as Value;
    onchange?.(chosen as Value);
  }
</script>

<Tabs.Root class="toolbar tab-strip" bind:value={() => value, choose}>
  <Tabs.List aria-label={label}>
    {#each options as option (option.value)}
      <Tabs.Trigger type="button" value={option.value} disabled={option.disabled}>
        {#if option.icon}<option.icon size={14} color={option.iconColor} />{/if}
        {option.label}
        {#if option.count}<small>{option.count}</small>{/if}
      </Tabs.Trigger>
    {/each}
  </Tabs.List>
  {@render actions?.()}
</Tabs.Root>

<style>
  small {
    min-width: 16px;
    padding: 0 var(--space-1);
    border-radius: 8px;
    background: var(--bg-active);
    color: var(--text-muted);
    font-size: var(--text-xs);
    line-height: 16px;
    text-align: center;
  }
  :global {
    .tab-strip > [role='tablist'] {
      display: flex;
      flex: 1;
      gap: var(--space-4);
      min-width: 0;
      height: 100%;
      overflow-x: auto;
    }
    .tab-strip > [role='tablist']::-webkit-scrollbar {
      display: none;
    }
    .tab-strip [role='tab'] {
      display: flex;
      align-items: center;
      gap: 6px;
      outline-offset: -2px;
      color: var(--text-muted);
      font-weight: 500;
      white-space: nowrap;
    }
    .tab-strip [role='tab']:hover {
      color: var(--text);
    }
    .tab-strip [role='tab'][aria-selected='true'] {
      color: var(--text);
      box-shadow: inset 0 -2px var(--accent);
    }
  }
</style>
