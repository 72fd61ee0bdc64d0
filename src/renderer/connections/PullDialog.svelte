<script lang="ts">
  import { untrack } from 'svelte';
  import type { LiveTable, PullRequest, PullResult } from '#shared/api/connections.ts';
  import type { Id } from '#shared/model/id.ts';
  import { offlineKinds } from '#shared/model/table.ts';
  import { api, documents, layout, project, t } from '../state/index.ts';
  import {
    Button,
    Dialog,
    EmptyState,
    ErrorBox,
    Field,
    kindLooks,
    Notice,
    ProgressBar,
    Select,
    TableChecklist,
    Task,
    toast,
    type DialogProps,
  } from '../ui/index.ts';
  import { editConnection } from './actions.ts';
  import { activity } from './activity.svelte.ts';
  import { m } from './messages.ts';
  import { allPlaces, placeChoice, placeId, placeOf, type Place } from './places.ts';
  import PullPreview from './PullPreview.svelte';

  let { initial, initialSchema, close }: DialogProps & { initial: Place; initialSchema?: string } = $props();

  const task = new Task();
  const kinds = [
    { value: '' as const, label: t(m.guessKind) },
    ...offlineKinds.map((value) => ({ value, label: t(kindLooks[value].label) })),
  ];

  let from = $state(placeId(untrack(() => initial)));
  let schemas = $state.raw<string[]>([]);
  let schema = $state(untrack(() => initialSchema));
  let tables = $state.raw<LiveTable[]>();
  let names = $state.raw<readonly string[]>([]);
  let workspaceId = $state(project.workspaces[0]?.id ?? '');
  let kind = $state<NonNullable<PullRequest['kind']> | ''>('');
  let preview = $state.raw<PullResult>();
  let overwrite = $state.raw<Id[]>([]);
  let wasStale = $state(false);

  const place = $derived(placeOf(from));
  const connection = $derived(project.summary('connection', place.target));

  $effect(() => {
    untrack(() => void browse(schema));
    return task.cancel;
  });

  async function browse(wanted?: string): Promise<void> {
    [tables, names] = [undefined, []];
    await task.run(async ({ signal }) => {
      const all = wanted && schemas.length > 0 ? schemas : await api.connections.schemas(place, { signal });
      [schemas, schema] = [all, wanted ?? all[0]];
      const found = await api.connections.tables({ ...place, schema }, { signal });
      signal.throwIfAborted();
      [tables, names] = [found, found.map(({ name }) => name)];
    });
  }

  function changeSource(): void {
    schemas = [];
    void browse();
  }

  async function pull(): Promise<void> {
    await documents.settled();
    const request = { ...place, scopes: [{ schema, names: [...names] }], workspaceId, kind: kind || undefined };
    const step = preview ? { digest: preview.digest, overwrite } : { preview: true };
    const result = await task.run((options) => api.connections.pull({ ...request, ...step }, options));
    if (!result) return;
    wasStale = preview !== undefined;
    [preview, overwrite] = [result, []];
    if (!result.applied) return;
    const count = (...outcomes: string[]): number =>
      result.tables.filter((one) => outcomes.includes(one.outcome)).length;
    toast(t(m.pulled(count('added'), count('updated', 'overwritten'))), { tone: 'success' });
    activity.changed();
    layout.showSection('model');
    close();
  }
</script>

<Dialog
  title={t(m.pullTitle)}
  description={t(m.pullIntro)}
  width={720}
  height={620}
  onclose={close}
  submitLabel={t(preview ? m.pull : m.preview)}
  canSubmit={names.length > 0}
  onsubmit={pull}
>
  {#if preview}
    {#if wasStale}<Notice severity="warning">{t(m.pullStale)}</Notice>{/if}
    <PullPreview {preview} bind:overwrite />
  {:else}
    <div class="choices">
      <Field label={t(m.connection)}>
        <Select bind:value={from} options={allPlaces().map(placeChoice)} onchange={changeSource} />
      </Field>
      {#if schema && schemas.length > 0}
        <Field label={t(m.schema)}>
          <Select value={schema} options={schemas.map((value) => ({ value, label: value }))} onchange={browse} />
        </Field>
      {/if}
      {#if project.workspaces.length > 1}
        <Field label={t(m.workspace)}>
          <Select
            bind:value={workspaceId}
            options={project.workspaces.map(({ id, name }) => ({ value: id, label: name }))}
          />
        </Field>
      {/if}
      <Field label={t(m.newTablesAre)}><Select bind:value={kind} options={kinds} /></Field>
    </div>
    {#if tables?.length}
      <TableChecklist
        options={tables.map(({ name, type }) => ({
          value: name,
          label: name,
          detail: type === 'table' ? '' : t(m[type]),
        }))}
        bind:chosen={names}
      />
    {:else if tables}
      <EmptyState title={t(m.noTables)} />
    {/if}
  {/if}
  {#if task.running}<ProgressBar progress={task.progress} />{/if}
  {#if task.error}
    <ErrorBox error={task.error} />
    {#if connection && !tables}
      <div>
        <Button onclick={() => editConnection(connection).then(changeSource)}>{t(m.editTitle(connection.name))}</Button>
      </div>
    {/if}
  {/if}

  {#snippet footer()}
    {#if preview}<Button onclick={() => (preview = undefined)}>{t(m.back)}</Button>{/if}
    <span class="grow"></span>
  {/snippet}
</Dialog>

<style>
  .choices {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-3);
  }
</style>
