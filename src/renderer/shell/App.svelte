<script lang="ts">
  import StartScreen from '../start/StartScreen.svelte';
  import { saving } from '../state/documents.svelte.ts';
  import { appearance, desktop, project } from '../state/index.ts';
  import { session } from '../state/session.svelte.ts';
  import { commitTyping, watchTyping } from '../state/typing.ts';
  import Layers from '../ui/Layers.svelte';
  import { toastError } from '../ui/index.ts';
  import { handleShortcut, runFromMenu } from './keyboard.ts';
  import LostBackend from './LostBackend.svelte';
  import { nativeMenu } from './native-menu.ts';
  import Workbench from './Workbench.svelte';

  $effect.pre(() => {
    document.documentElement.dataset.theme = appearance.theme;
    document.documentElement.lang = appearance.language === 'zh' ? 'zh-CN' : 'en';
    document.title = project.name ? `${project.name} – Formwork` : 'Formwork';
  });

  // As text, so that an edit which changes nothing in the menu does not rebuild it.
  const menu = $derived(desktop && JSON.stringify(nativeMenu()));
  $effect(() => void (menu && desktop?.setMenu(JSON.parse(menu))));
  desktop?.onMenuCommand(runFromMenu);
  desktop?.onSaveEdits(() => session.saveEdits());

  function beforeUnload(event: Event): void {
    const waiting = saving.unsavedEdits > 0;
    commitTyping();
    // The desktop asks with a dialog of its own, before it comes to this.
    if ((waiting || session.tasks.length > 0) && !desktop) event.preventDefault();
  }
</script>

<svelte:window
  onkeydown={handleShortcut}
  onbeforeunload={beforeUnload}
  onunhandledrejection={(event) => toastError(event.reason)}
  {@attach watchTyping}
/>

<div inert={session.lost}>
  {#if project.path !== undefined}
    {#key project.path}<Workbench />{/key}
  {:else if session.ready}
    <StartScreen />
  {/if}
</div>
<Layers />
{#if session.lost}<LostBackend />{/if}

<style>
  div {
    height: 100%;
  }
</style>
