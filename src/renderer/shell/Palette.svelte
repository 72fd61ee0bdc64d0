<script lang="ts">
  import { Dialog } from 'bits-ui';
  import type { SearchHit } from '#shared/api/project.ts';
  import { api, project, t } from '../state/index.ts';
  import { Kbd, SearchList, type DialogProps } from '../ui/index.ts';
  import { m } from './messages.ts';
  import { commandEntries, hitEntries, objectEntries } from './palette-entries.ts';

  let { query: opening, close }: { query: string } & DialogProps<() => unknown> = $props();
  const typingPauseMs = 60;

  let query = $derived(opening);
  let found = $state.raw<{ words: string; hits: SearchHit[] }>();

  const commandsOnly = $derived(/^[>＞》]/.test(query) || project.path === undefined);
  const words = $derived(query.replace(/^[>＞》]/, '').trim());
  const local = $derived([...(commandsOnly ? [] : objectEntries(words)), ...commandEntries(words)]);
  const hits = $derived(commandsOnly || !words ? [] : found?.words === words ? found.hits : undefined);
  const items = $derived([...local, ...hitEntries(hits ?? [], local)]);

  $effect(() => {
    if (commandsOnly || !words) return;
    const asked = words;
    const timer = setTimeout(async () => {
      const hits = await api.project.search({ query: asked });
      found = { words: asked, hits };
    }, typingPauseMs);
    return () => clearTimeout(timer);
  });
</script>

<Dialog.Root bind:open={() => true, () => close()}>
  <Dialog.Portal>
    <Dialog.Overlay class="scrim" />
    <Dialog.Content
      class="popup dialog"
      style="width: 620px"
      aria-label={t(m.palette)}
      preventScroll={false}
      onCloseAutoFocus={(event) => event.preventDefault()}
    >
      <SearchList
        large
        autofocus
        bind:query
        {items}
        pending={!hits}
        placeholder={t(m.search)}
        onpick={(entry) => close(entry.run)}
      >
        {#snippet trailing(entry)}
          {#if entry.shortcut}<Kbd shortcut={entry.shortcut} />{:else}<small class="faint">{entry.sort}</small>{/if}
        {/snippet}
      </SearchList>
      <small class="hints hstack faint">
        <Kbd shortcut="↑↓" />{t(m.move)}<Kbd shortcut="Enter" />{t(m.open)}<span class="grow"></span>{t(m.paletteHint)}
      </small>
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  small {
    flex: none;
    font-size: var(--text-sm);
  }
  .hints {
    padding: var(--space-2) var(--space-3);
    border-top: var(--hairline);
  }
</style>
