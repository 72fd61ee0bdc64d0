import { SvelteMap } from 'svelte/reactivity';
import type { FindTable } from '#shared/model/table.ts';
import { api } from '../api.ts';
import { toastError } from '../ui/toasts.svelte.ts';
import { DocumentCache } from './document-cache.ts';
import type { SaveState } from './edit-queue.ts';
import { longEdit } from './long-edit.svelte.ts';

export const saving = $state<SaveState & { failures: number }>({ unsavedEdits: 0, failures: 0 });

export const documents = new DocumentCache({
  backend: {
    load: api.project.load,
    edit: (edit) => longEdit.watch((options) => api.project.edit(edit, options)),
  },
  values: new SvelteMap(),
  onError(error) {
    saving.failures++;
    toastError(error);
  },
  onSaving: (state) => Object.assign(saving, state),
});

/** Reactive: what calls it runs again when the table has loaded or changed. */
export const findTable: FindTable = (id) => documents.get('table', id);
