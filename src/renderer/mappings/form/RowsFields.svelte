<script lang="ts">
  import Rows from '@lucide/svelte/icons/rows-3';
  import { t } from '../../state/index.ts';
  import { Button } from '../../ui/index.ts';
  import type { PartProps } from '../editor.svelte.ts';
  import { m } from '../messages.ts';

  let { editor }: Pick<PartProps, 'editor'> = $props();

  const table = $derived(editor.shown?.destination ? editor.shown.tables[0] : undefined);
  const isDue = $derived(!editor.record && editor.plan?.tables.some(({ statements }) => statements.length > 0));

  async function show(name: string): Promise<void> {
    if (isDue) await editor.run({ withoutLoad: true });
    if (!isDue && table && table.action !== 'fail') await editor.showRows(name);
  }
</script>

<div class="wide">
  {#if table}
    <Button icon={Rows} disabled={isDue && !editor.canRun} onclick={() => show(table.name)}>
      {t(isDue ? m.createAndShowRows : m.showRows)}
    </Button>
  {:else}
    <Button disabled={!editor.draft?.to} onclick={() => editor.preview()}>{t(m.previewFirst)}</Button>
  {/if}
</div>
