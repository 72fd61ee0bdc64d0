<script lang="ts" generics="Value">
  import Search from '@lucide/svelte/icons/search';
  import { t } from '../state/index.ts';
  import { Checkbox, matcher, TextInput, type Choice } from '../ui/index.ts';
  import { m } from './messages.ts';

  interface Props {
    label: string;
    options: Choice<Value>[];
    /** In the order in which they were ticked. */
    value?: Value[];
    onchange?: (value: Value[]) => unknown;
  }

  let { label, options, value = $bindable([]), onchange }: Props = $props();
  const mostShown = 200;

  let query = $state('');
  const shown = $derived.by(() => {
    const matches = matcher(query);
    return options.filter(({ label, detail = '' }) => matches(`${label} ${detail}`));
  });

  function toggle(option: Value, on: boolean): void {
    const others = value.filter((other) => other !== option && options.some((known) => known.value === other));
    value = on ? [...others, option] : others;
    onchange?.(value);
  }
</script>

<div class="list" role="group" aria-label={label}>
  <h3 class="caption">{label}</h3>
  {#if options.length > 15}<div>
      <TextInput type="search" icon={Search} label={t(m.filter)} placeholder={t(m.filter)} bind:value={query} />
    </div>{/if}
  <div class="options">
    {#each shown.slice(0, mostShown) as option (option.value)}
      <div class="hstack">
        <Checkbox
          label={option.label}
          checked={value.includes(option.value)}
          onchange={(on) => toggle(option.value, on)}
        />
        <span class="grow truncate faint">{option.detail}</span>
      </div>
    {:else}
      <span class="faint">{t(m.none)}</span>
    {/each}
    {#if shown.length > mostShown}<span class="faint">{t(m.more(shown.length - mostShown))}</span>{/if}
  </div>
</div>

<style>
  .list,
  .options {
    display: flex;
    flex-direction: column;
    gap: 6px;
    min-width: 0;
    min-height: 0;
  }
  .options {
    padding: 2px;
    overflow: auto;
  }
</style>
