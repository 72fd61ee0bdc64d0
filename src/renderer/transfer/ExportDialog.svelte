<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { untrack } from 'svelte';
  import type { Exported } from '#shared/api/transfer.ts';
  import { dialectIds } from '#shared/dialects/ids.ts';
  import { formatLabel, formatsWith } from '#shared/formats/registry.ts';
  import type { Finding } from '#shared/model/finding.ts';
  import type { Id } from '#shared/model/id.ts';
  import { api, project, remembered, t } from '../state/index.ts';
  import {
    Button,
    CodeView,
    Dialog,
    download,
    EmptyState,
    ErrorBox,
    Field,
    FindingList,
    ProgressBar,
    Segmented,
    Select,
    Task,
    toast,
    toastError,
    type DialogProps,
  } from '../ui/index.ts';
  import { m } from './messages.ts';

  interface Props extends DialogProps {
    tableIds: Id[];
    selectionOnly: boolean;
  }

  let { tableIds, selectionOnly, close }: Props = $props();

  const formats = $derived(formatsWith('writer').map((known) => ({ value: known.id, label: t(formatLabel(known)) })));
  const format = remembered('transfer.format', 'hive');
  const exporting = new Task();

  let scope = $state<'all' | 'selected'>(untrack(() => (selectionOnly ? 'selected' : 'all')));
  let exported = $state.raw<Exported>();

  const text = $derived(typeof exported?.content === 'string' ? exported.content : undefined);
  const scopes = $derived([
    { value: 'all' as const, label: t(m.allTables(project.lists.table.outline.length)) },
    { value: 'selected' as const, label: t(m.selectedTables(tableIds.length)), disabled: tableIds.length === 0 },
  ]);

  async function refresh(input: Parameters<typeof api.transfer.export>[0]): Promise<void> {
    const result = await exporting.run((options) => api.transfer.export(input, options));
    if (!exporting.running) exported = result;
  }

  function placeOf({ tableId, text }: Finding): string | undefined {
    const name = project.table(tableId)?.name;
    return name && !text.en.includes(name) ? name : undefined;
  }

  function save(): void {
    if (exported) download(exported.fileName, exported.content);
    close();
  }

  function copy(): void {
    navigator.clipboard.writeText(text ?? '').then(() => toast(t(m.copied)), toastError);
  }

  $effect(() => {
    const input = { format: format.current, tableIds: scope === 'selected' ? tableIds : undefined };
    untrack(() => refresh(input));
    return exporting.cancel;
  });
</script>

<Dialog
  title={t(m.export)}
  width={820}
  height={640}
  submitLabel={t(m.save)}
  canSubmit={exported !== undefined && !exporting.running}
  onsubmit={save}
  onclose={close}
>
  <div class="settings">
    <Field label={t(m.format)}><Select bind:value={format.current} options={formats} /></Field>
    <Segmented bind:value={scope} options={scopes} label={t(m.tables)} />
  </div>
  <ErrorBox error={exporting.error} />
  {#if exported}
    <div class="preview" aria-busy={exporting.running}>
      {#if text === undefined}
        <EmptyState title={t(m.noPreview)} />
      {:else}
        <CodeView
          code={text}
          label={t(m.script)}
          dialect={dialectIds.find((id) => id === format.current)}
          lineNumbers
        />
      {/if}
    </div>

    {#if exported.findings.length > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <section class="findings" tabindex="0" aria-label={t(m.findings)}>
        <FindingList findings={exported.findings} {placeOf} />
      </section>
    {/if}
  {:else if exporting.running}
    <ProgressBar oncancel={close} />
  {/if}

  {#snippet footer()}
    <Button icon={Copy} disabled={text === undefined || exporting.running} onclick={copy}>{t(m.copy)}</Button>
    <span class="grow"></span>
  {/snippet}
</Dialog>

<style>
  .settings {
    display: grid;
    grid-template-columns: 240px max-content;
    align-items: end;
    gap: var(--space-3);
  }
  .preview {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
    border: var(--hairline);
    border-radius: var(--radius);
  }
  .preview[aria-busy='true'] {
    opacity: 0.6;
  }
  .findings {
    flex: none;
    max-height: 120px;
    overflow: auto;
  }
</style>
