<script lang="ts">
  import FileInput from '@lucide/svelte/icons/file-input';
  import { runCommand, t } from '../state/index.ts';
  import { EmptyState } from '../ui/index.ts';
  import { droppedFilesReceiver } from './dropped-files.ts';
  import { m } from './messages.ts';

  let dragging = $state(false);

  function claim(event: DragEvent): boolean {
    const hasFiles = event.dataTransfer?.types.includes('Files') ?? false;
    if (hasFiles) event.preventDefault();
    return hasFiles;
  }

  function ondrop(event: DragEvent): void {
    dragging = false;
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!claim(event) || files.length === 0) return;
    // An editor under the pointer would otherwise insert the file's text.
    event.stopPropagation();
    const receive = droppedFilesReceiver();
    if (receive) receive(files);
    else void runCommand('transfer.import', files);
  }
</script>

<svelte:window
  ondragovercapture={(event) => (dragging = claim(event))}
  ondragleave={(event) => (dragging &&= event.relatedTarget !== null)}
  ondropcapture={ondrop}
/>

{#if dragging}
  <div class="veil"><EmptyState icon={FileInput} title={t(m.dropToImport)} hint={t(m.dropHint)} /></div>
{/if}

<style>
  .veil {
    position: fixed;
    z-index: var(--layer-toast);
    display: flex;
    inset: var(--space-3);
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--bg) 92%, transparent);
    pointer-events: none;
  }
</style>
