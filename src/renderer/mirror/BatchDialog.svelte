<script lang="ts">
  import { batchLinks, writeLinkLines } from '#shared/mirror/batch-links.ts';
  import { t } from '../state/index.ts';
  import { Button, Dialog, Notice, type DialogProps } from '../ui/index.ts';
  import { changeLinks } from './edits.ts';
  import ExampleText from './ExampleText.svelte';
  import { m } from './messages.ts';
  import type { MirrorView } from './view.svelte.ts';

  const { view, close }: { view: MirrorView } & DialogProps = $props();
  let text = $state('');
  const { changes, problems } = $derived(batchLinks(view.mirror, view.sources, text));
  const overwritten = $derived(changes.flatMap(({ fieldName, before }) => (before === undefined ? [] : fieldName)));

  function save(): void {
    void changeLinks(view, m.batch, changes);
    close();
  }
</script>

<Dialog
  title={t(m.batch)}
  description={t(m.batchHint)}
  width={620}
  submitLabel={t(m.ok)}
  canSubmit={problems.length === 0}
  onsubmit={save}
  onclose={close}
>
  <ExampleText bind:value={text} label={t(m.batch)} example={t(m.batchExample)} {problems}>
    {#snippet actions()}
      <Button
        size="sm"
        disabled={text.trim() !== ''}
        onclick={() => (text = writeLinkLines(view.mirror, view.sources))}
      >
        {t(m.startFromCurrent)}
      </Button>
    {/snippet}
  </ExampleText>
  {#if overwritten.length > 0}<Notice severity="warning">{t(m.overwrites([...new Set(overwritten)]))}</Notice>{/if}
  {#snippet footer()}
    <span class="muted grow">{problems.length === 0 ? t(m.changesLinks(changes.length)) : ''}</span>
  {/snippet}
</Dialog>
