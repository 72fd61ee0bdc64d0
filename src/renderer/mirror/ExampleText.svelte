<!-- @component Text in a set format, with a reference example and the problems of its lines. -->
<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import type { Snippet } from 'svelte';
  import { describeProblem, type LineProblem } from '#shared/mirror/lines.ts';
  import { t } from '../state/index.ts';
  import { Button, CopyButton, Notice, SqlEditor } from '../ui/index.ts';
  import { m } from './messages.ts';

  interface Props {
    value: string;
    label: string;
    example: string;
    problems: LineProblem[];
    isSql?: boolean;
    actions?: Snippet;
  }

  let { value = $bindable(), label, example, problems, isSql, actions }: Props = $props();
  let exampleShown = $state(false);
  const mostShown = 4;
</script>

<div class="hstack">
  <Button size="sm" icon={BookOpen} aria-expanded={exampleShown} onclick={() => (exampleShown = !exampleShown)}>
    {t(m.example)}
  </Button>
  {@render actions?.()}
</div>
{#if exampleShown}
  <div class="example">
    <pre class="grow">{example}</pre>
    <CopyButton text={example} />
  </div>
{/if}
<SqlEditor
  bind:value
  {label}
  placeholder={example}
  language={isSql ? undefined : []}
  height={200}
  lineNumbers
  autofocus
/>
{#if value.trim() && problems.length > 0}
  <Notice severity="error">
    {#each problems.slice(0, mostShown) as problem (problem)}<p>{t(describeProblem(problem))}</p>{/each}
    {#if problems.length > mostShown}<p>{t(m.andMore(problems.length - mostShown))}</p>{/if}
  </Notice>
{/if}

<style>
  .example {
    display: flex;
    align-items: start;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--bg-subtle);
  }

  pre {
    white-space: pre-wrap;
  }
</style>
