import { SvelteMap } from 'svelte/reactivity';
import type { Id } from '#shared/model/id.ts';
import type { MappingEditor } from './editor.svelte.ts';

/** For commands, which load before any editor does. */
export const openEditors = new SvelteMap<Id, MappingEditor>();
