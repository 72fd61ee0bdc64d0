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
  /** The value when typing began. It stands until typing ends, whatever another process writes. */
  let held = $state<string>();
  const commits = $derived(Boolean(oncommit));
  const given = $derived(held ?? value ?? '');
  let text = $derived(given);
  const committing = commitOnLeave(
    (typed) => oncommit?.(typed),
    (isTyping) => (held = isTyping ? given : undefined),
  );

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
