<script lang="ts">
  import Network from '@lucide/svelte/icons/network';
  import type { Viewport } from '@xyflow/svelte';
  import { onMount, untrack } from 'svelte';
  import type { Hit } from '#shared/diagram/hit-test.ts';
  import { itemsOf } from '#shared/diagram/scene.ts';
  import { overlaps } from '#shared/diagram/geometry.ts';
  import { pointerOf } from '../canvas/scene/gestures.svelte.ts';
  import SceneCanvas from '../canvas/scene/SceneCanvas.svelte';
  import { documents, remembered, selection, t, tableDragType, type EditorProps } from '../state/index.ts';
  import { Button, EmptyState, ProgressBar, showContextMenu } from '../ui/index.ts';
  import { DiagramEditor } from './diagram-editor.svelte.ts';
  import DiagramToolbar from './DiagramToolbar.svelte';
  import { mainAction, menuOf } from './menus.ts';
  import { m } from './messages.ts';
  import NoteInput from './NoteInput.svelte';
  import { open } from './open-editor.svelte.ts';
  import SelectionBar from './SelectionBar.svelte';

  const { id }: EditorProps = $props();

  const editor = untrack(() => new DiagramEditor(id));
  const { view, frames, layoutTask } = editor;
  const savedView = remembered<Viewport | undefined>(`diagram/${editor.id}`, undefined);
  const rememberAfterMs = 500;
  let loaded = $state(false);

  const keys = {
    Enter: () => mainAction(editor)?.run?.(),
    Delete: () => editor.removeSelection(),
    Backspace: () => editor.removeSelection(),
    'Mod+F': () => editor.search.open(),
    A: () => editor.tables.choose(),
    R: () => editor.tables.addRelated(),
    G: () => frames.addGroup(),
    T: () => frames.addNote(),
    L: () => editor.layOut(),
    N: () => editor.toggleNeighbours(),
  };

  async function load(): Promise<void> {
    const [diagram] = await documents.load('diagram', [id]);
    await documents.load('table', diagram?.nodes.map((node) => node.id) ?? []);
    loaded = true;
  }

  onMount(() => {
    open.editor = editor;
    void load();
    return () => {
      layoutTask.cancel();
      if (open.editor === editor) open.editor = undefined;
    };
  });

  function placeView(): void {
    view.viewport = savedView.current ?? view.viewport;
    if (!savedView.current || !itemsOf(view.scene).some((item) => overlaps(item, view.visible))) view.fit();
  }

  $effect(() => {
    const { viewport } = view;
    if (!loaded) return;
    const timer = setTimeout(() => (savedView.current = viewport), rememberAfterMs);
    return () => clearTimeout(timer);
  });

  $effect(() => selection.pick([...view.selection]));

  function showMenu(event: MouseEvent, hit: Hit | undefined): void {
    showContextMenu(event, menuOf(editor, view.pointAt(pointerOf(event)), hit?.rowId));
  }

  function allowDrop(event: DragEvent): void {
    if (event.dataTransfer?.types.includes(tableDragType)) event.preventDefault();
  }

  function drop(event: DragEvent): void {
    const ids = event.dataTransfer?.getData(tableDragType);
    if (!ids) return;
    event.preventDefault();
    void editor.tables.add(ids.split(','), view.pointAt(pointerOf(event)));
  }
</script>

<DiagramToolbar {editor} />
<div class="stage" role="presentation" ondragover={allowDrop} ondrop={drop}>
  {#if loaded}
    <SceneCanvas
      {view}
      {keys}
      label={t(m.diagram(editor.diagram.name))}
      editing={editor}
      emphasis={editor.emphasis}
      onready={placeView}
      onopen={(hit) => mainAction(editor, hit.rowId)?.run?.()}
      onmenu={showMenu}
    >
      {#snippet overlay()}
        {#each frames.writing ? [frames.writing] : [] as note (note.id)}
          <NoteInput {note} onsave={(text) => frames.saveNote(note, text)} onleave={() => view.focus()} />
        {/each}
      {/snippet}
    </SceneCanvas>
    {#if itemsOf(editor.scene).length === 0 && !frames.writing}
      <div class="empty">
        <EmptyState icon={Network} title={t(m.empty)} hint={t(m.emptyHint)}>
          <Button variant="primary" onclick={() => editor.tables.choose()}>{t(m.chooseTables)}</Button>
          <Button onclick={() => editor.tables.addAll()}>{t(m.addAll)}</Button>
        </EmptyState>
      </div>
    {/if}
    <SelectionBar {editor} />
  {/if}
  {#if layoutTask.running || !loaded}
    <div class="busy popup">
      <ProgressBar
        progress={loaded ? { text: m.layingOut } : undefined}
        oncancel={loaded ? layoutTask.cancel : undefined}
      />
    </div>
  {/if}
</div>

<style>
  .stage {
    position: relative;
    flex: 1;
    overflow: hidden;
    background: var(--canvas-background);
  }

  .empty {
    position: absolute;
    inset: 0;
    display: flex;
    pointer-events: none;
  }

  .empty :global(button) {
    pointer-events: auto;
  }

  /* Quick work never shows it. */
  .busy {
    position: absolute;
    z-index: 6;
    top: var(--space-3);
    left: 50%;
    padding: var(--space-2) var(--space-3);
    translate: -50%;
    animation: appear 0.1s 0.2s backwards;
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
