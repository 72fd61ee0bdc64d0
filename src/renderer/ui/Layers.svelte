<script lang="ts">
  import { dialogs } from './dialogs.svelte.ts';
  import MenuLayer from './MenuLayer.svelte';
  import ToastLayer from './ToastLayer.svelte';
  import { toastError } from './toasts.svelte.ts';
  import TooltipLayer from './TooltipLayer.svelte';
</script>

{#each dialogs.open as entry (entry)}
  <svelte:boundary
    onerror={(error) => {
      queueMicrotask(() => {
        entry.props.close();
        toastError(error);
      });
      reportError(error);
    }}
  >
    <entry.component {...entry.props} />
  </svelte:boundary>
{/each}
<MenuLayer />
<ToastLayer />
<TooltipLayer />
