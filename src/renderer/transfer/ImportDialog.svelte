<script lang="ts">
  import { untrack } from 'svelte';
  import type { DialogProps } from '../ui/index.ts';
  import { receiveDroppedFiles } from './dropped-files.ts';
  import PreviewDialog from './PreviewDialog.svelte';
  import SourceDialog from './SourceDialog.svelte';

  interface Props extends DialogProps {
    files?: File[];
    pasting?: boolean;
  }

  let { files: given = [], pasting = false, close }: Props = $props();

  let files = $state.raw(untrack(() => given));
  let source = $state<'files' | 'paste'>(untrack(() => (pasting ? 'paste' : 'files')));
  let sql = $state('');

  function receive(dropped: File[]): void {
    source = 'files';
    files = dropped;
  }

  $effect(() => receiveDroppedFiles(receive));
</script>

{#if files.length === 0}
  <SourceDialog bind:source bind:sql onchoose={(chosen) => (files = chosen)} onclose={close} />
{:else}
  {#key files}
    <PreviewDialog {files} pasted={source === 'paste'} onback={() => (files = [])} onclose={close} />
  {/key}
{/if}
