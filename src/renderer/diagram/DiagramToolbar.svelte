<script lang="ts">
  import Focus from '@lucide/svelte/icons/focus';
  import Group from '@lucide/svelte/icons/group';
  import ImageDown from '@lucide/svelte/icons/image-down';
  import Languages from '@lucide/svelte/icons/languages';
  import Plus from '@lucide/svelte/icons/plus';
  import StickyNote from '@lucide/svelte/icons/sticky-note';
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
  import { detailLevels } from '#shared/model/diagram.ts';
  import { m as canvasWords } from '../canvas/messages.ts';
  import { exportItems } from '../canvas/scene/export-picture.ts';
  import SearchBox from '../canvas/scene/SearchBox.svelte';
  import { t } from '../state/index.ts';
  import { Button, IconButton, Menu, Segmented } from '../ui/index.ts';
  import type { DiagramEditor } from './diagram-editor.svelte.ts';
  import { detailNames, m } from './messages.ts';

  const { editor }: { editor: DiagramEditor } = $props();
  const { diagram } = $derived(editor);
  const isEmpty = $derived(editor.scene.cards.length === 0);

  function toggleDisplayNames(): void {
    void editor.edit(m.changeDetail, (before) => ({ ...before, displayNames: !before.displayNames || undefined }));
  }
</script>

<div class="toolbar">
  <Button size="sm" icon={Plus} onclick={() => editor.tables.choose()}>{t(m.addTables)}</Button>
  <IconButton icon={Group} label={t(m.addGroup)} shortcut="G" onclick={() => editor.frames.addGroup()} />
  <IconButton icon={StickyNote} label={t(m.addNote)} shortcut="T" onclick={() => editor.frames.addNote()} />
  <IconButton icon={WandSparkles} label={t(m.layOut)} shortcut="L" disabled={isEmpty} onclick={() => editor.layOut()} />
  <hr />
  <Segmented
    label={t(m.detail)}
    value={diagram.detail}
    options={detailLevels.map((value) => ({ value, label: t(detailNames[value]) }))}
    onchange={(detail) => editor.edit(m.changeDetail, (before) => ({ ...before, detail }))}
  />
  <IconButton
    icon={Languages}
    label={t(m.displayNames)}
    pressed={!!diagram.displayNames}
    onclick={toggleDisplayNames}
  />
  <IconButton
    icon={Focus}
    label={t(m.showNeighbours)}
    shortcut="N"
    pressed={editor.showsNeighbours}
    onclick={() => editor.toggleNeighbours()}
  />
  <span class="grow"></span>
  <SearchBox search={editor.search} />
  <Menu
    icon={ImageDown}
    label={t(canvasWords.export)}
    disabled={isEmpty}
    items={() => exportItems(editor.scene, diagram.name)}
  />
</div>

<style>
  hr {
    height: 16px;
    margin: 0 var(--space-1);
    border: 0;
    border-left: var(--hairline);
  }
</style>
