<!-- A choice among a few options that each need a line of explanation. -->
<script lang="ts" generics="Value extends string">
  import type { Choice } from './types.ts';

  interface Props {
    value: Value;
    options: readonly Choice<Value>[];
    label: string;
    columns?: number;
  }

  let { value = $bindable(), options, label, columns = 2 }: Props = $props();
  const name = $props.id();
</script>

<fieldset style:grid-template-columns="repeat({columns}, minmax(0, 1fr))">
  <legend>{label}</legend>
  {#each options as option (option.value)}
    <label class={{ chosen: option.value === value }}>
      <input
        type="radio"
        {name}
        value={option.value}
        aria-label={option.label}
        disabled={option.disabled}
        bind:group={value}
      />
      <span class="name hstack">
        {#if option.icon}<option.icon color={option.iconColor} />{/if}{option.label}
      </span>
      {#if option.detail}<small class="muted">{option.detail}</small>{/if}
    </label>
  {/each}
</fieldset>

<style>
  fieldset {
    display: grid;
    gap: 6px;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    margin-bottom: var(--space-1);
    padding: 0;
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 500;
  }
  label {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 2px;
    padding: 7px 10px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    user-select: none;
  }
  label:hover {
    background: var(--bg-hover);
  }
  label.chosen {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  label > input[type='radio'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: var(--radius);
    border: 0;
    outline-offset: -1px;
    background: none;
    appearance: none;
  }
  .name {
    gap: 6px;
    font-weight: 500;
  }
</style>
