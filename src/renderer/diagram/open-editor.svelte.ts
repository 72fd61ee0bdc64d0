import type { DiagramEditor } from './diagram-editor.svelte.ts';

/** The diagram on screen, which the palette's commands act on. */
export const open = $state<{ editor?: DiagramEditor }>({});
