<script lang="ts">
  import { noteLineHeight } from '#shared/diagram/draw.ts';
  import { card } from '#shared/diagram/geometry.ts';
  import type { DiagramNote } from '#shared/model/diagram.ts';
  import { t } from '../state/index.ts';
  import { m } from './messages.ts';

  interface Props {
    note: DiagramNote;
    onsave: (text: string) => void;
    /** Asks for the focus to be taken away, which saves. */
    onleave: () => void;
  }

  const { note, onsave, onleave }: Props = $props();

  function onkeydown(event: KeyboardEvent): void {
    const finishes = event.key === 'Escape' || (event.key === 'Enter' && (event.ctrlKey || event.metaKey));
    if (!finishes || event.isComposing) return;
    event.preventDefault();
    onleave();
  }

  /** A frame later, since a menu that has just closed gives the focus back to its opener. */
  function takeFocus(element: HTMLTextAreaElement): () => void {
    element.focus({ preventScroll: true });
    const frame = requestAnimationFrame(() => element.focus({ preventScroll: true }));
    return () => cancelAnimationFrame(frame);
  }
</script>

<textarea
  aria-label={t(m.note)}
  value={note.text}
  style:translate="{note.x}px {note.y}px"
  style:width="{note.width}px"
  style:height="{note.height}px"
  style:padding="{card.padding}px"
  style:line-height="{noteLineHeight}px"
  onblur={(event) => onsave(event.currentTarget.value)}
  {onkeydown}
  {@attach takeFocus}></textarea>

<style>
  textarea {
    position: absolute;
    border: 0;
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--group-amber) 16%, var(--canvas-surface));
    font-size: 12px;
    resize: none;
  }
</style>
