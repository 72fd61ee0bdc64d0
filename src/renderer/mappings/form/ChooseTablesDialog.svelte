<script lang="ts">
  import { onMount } from 'svelte';
  import { api, documents, t } from '../../state/index.ts';
  import {
    Dialog,
    ErrorBox,
    ProgressBar,
    TableChecklist,
    Task,
    type Choice,
    type DialogProps,
  } from '../../ui/index.ts';
  import type { PartProps } from '../editor.svelte.ts';
  import { m } from '../messages.ts';

  let { editor, mapping, close }: PartProps & DialogProps = $props();

  const listing = new Task();
  const field = $derived(mapping.catalog === 'model' ? 'tableIds' : 'tables');
  let options = $state.raw<Choice[]>();
  let chosen = $state.raw<readonly string[]>([]);
  /** Patterns, and names that the source does not list, stay as they are. */
  let others: string[] = [];

  async function list(): Promise<void> {
    await documents.settled();
    const tables = await listing.run((call) => api.mappings.sourceTables(editor.request, call));
    options = tables?.map(({ id, name }) => ({ value: id ?? name, label: name }));
    const values = new Set(options?.map(({ value }) => value));
    chosen = mapping[field].filter((value) => values.has(value));
    others = field === 'tables' ? mapping.tables.filter((name) => !values.has(name)) : [];
  }

  onMount(() => {
    void list();
    return listing.cancel;
  });

  async function save(): Promise<void> {
    if (await editor.change({ [field]: [...others, ...chosen] })) close();
  }
</script>

<Dialog
  title={t(m.chooseTables)}
  height={560}
  width={560}
  submitLabel={t(m.useTables)}
  canSubmit={options !== undefined}
  onsubmit={save}
  onclose={close}
>
  {#if options}<TableChecklist {options} bind:chosen />{:else if listing.error}<ErrorBox
      error={listing.error}
    />{:else}<ProgressBar progress={listing.progress} />{/if}
</Dialog>
