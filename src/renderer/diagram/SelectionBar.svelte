<!-- @component Names what is selected, for screen readers too, and offers what can be done with it. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { describeKey } from '#shared/diagram/foreign-keys.ts';
  import { t } from '../state/index.ts';
  import { Button, IconButton, Menu } from '../ui/index.ts';
  import type { DiagramEditor } from './diagram-editor.svelte.ts';
  import { keyOfWire } from './keys.ts';
  import { mainAction, menuOf } from './menus.ts';
  import { m } from './messages.ts';

  const { editor }: { editor: DiagramEditor } = $props();
  const { cards, groups, notes, wires } = $derived(editor.selected);
  const names = $derived([
    ...cards.map(({ title }) => title),
    ...groups.map(({ name }) => name),
    ...notes.map(({ text }) => text),
    ...wires.flatMap(({ id }) => keyOfWire(id) ?? []).map(describeKey),
  ]);
  const main = $derived(mainAction(editor));
</script>

{#if names.length > 0}
  <div class="popup hstack" role="toolbar" aria-label={t(m.selection)}>
    <span class={['truncate', { mono: names.length === 1 && groups.length + notes.length === 0 }]} role="status">
      {names.length === 1 ? names[0] : t(m.selected(names.length))}
    </span>
    {#if main}<Button size="sm" onclick={() => main.run?.()}>{main.label}</Button>{/if}
    <IconButton
      icon={Trash}
      label={t(wires.length === names.length ? m.deleteKey : m.remove)}
      shortcut="Delete"
      onclick={() => editor.removeSelection()}
    />
    <Menu icon={Ellipsis} label={t(m.more)} items={() => menuOf(editor)} />
  </div>
{/if}

<style>
  div {
    position: absolute;
    z-index: 6;
    bottom: var(--space-3);
    left: 50%;
    gap: var(--space-1);
    width: max-content;
    max-width: calc(100% - 380px);
    min-width: 200px;
    padding: 3px 3px 3px var(--space-3);
    translate: -50%;
  }

  span {
    margin-right: var(--space-2);
  }
</style>
