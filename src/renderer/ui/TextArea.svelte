<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import { commitOnLeave } from './commit.ts';
  import { useField } from './field.ts';

  interface Props extends HTMLTextareaAttributes {
    value?: string;
    label?: string;
    mono?: boolean;
    /** Called on leaving, if the text changed. */
    oncommit?: (value: string) => unknown;
  }

  let { value = $bindable(), label, mono, oncommit, ...rest }: Props = $props();
  const field = useField();
  const commits = $derived(Boolean(oncommit));
  const given = $derived(value ?? '');
  let text = $derived(given);
  const committing = commitOnLeave((typed) => oncommit?.(typed));

  function type(typed: string): void {
    text = typed;
    if (!commits) value = typed;
  }
</script>

<textarea
  rows="3"
  spellcheck="false"
  {...field(label ?? rest['aria-label'])}
  {...rest}
  class={['control', { mono }, rest.class]}
  bind:value={() => text, type}
  {@attach commits && committing}></textarea>

<style>
  textarea {
    display: block;
    height: auto;
    padding: 5px var(--space-2);
    resize: vertical;
  }
</style>
