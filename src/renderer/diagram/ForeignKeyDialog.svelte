<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { draftKey, keyProblems, type KeyDraft } from '#shared/diagram/foreign-keys.ts';
  import type { Id } from '#shared/model/id.ts';
  import { isOffline, referentialActions, type ForeignKey, type Table } from '#shared/model/table.ts';
  import { formatType } from '#shared/model/type-text.ts';
  import { documents, t } from '../state/index.ts';
  import { Button, Dialog, Field, IconButton, Notice, Select, TablePicker, TextInput } from '../ui/index.ts';
  import type { Choice, DialogProps } from '../ui/index.ts';
  import { m } from './messages.ts';

  let { draft, close }: { draft: KeyDraft } & DialogProps<KeyDraft> = $props();

  const { child, parent, key } = $derived(draft);
  const isNew = $derived(!child.foreignKeys.some(({ id }) => id === key.id));
  const problems = $derived(keyProblems(draft));
  const actions: Choice[] = [
    { value: '', label: 'NO ACTION' },
    ...referentialActions.map((value) => ({ value, label: value.toUpperCase() })),
  ];

  function change(fields: Partial<ForeignKey>): void {
    draft = { ...draft, key: { ...key, ...fields } };
  }

  function changePairs(edit: (ids: Id[]) => Id[]): void {
    change({ columnIds: edit(key.columnIds), referencedColumnIds: edit(key.referencedColumnIds) });
  }

  async function referTo(tableId: Id): Promise<void> {
    const [table] = await documents.load('table', [tableId]);
    if (!table) return;
    const { columnIds, referencedColumnIds } = draftKey(
      { table: child, columnId: key.columnIds[0] ?? '' },
      { table },
    ).key;
    draft = { child, parent: table, key: { ...key, tableId, columnIds, referencedColumnIds } };
  }

  function columnsOf({ columns }: Table): Choice[] {
    const choices = columns.map(({ id, name, type }) => ({ value: id, label: `${name} · ${formatType(type)}` }));
    return [{ value: '', label: t(m.choose), disabled: true }, ...choices];
  }
</script>

<Dialog
  title={t(isNew ? m.addKey : m.editKey)}
  description={child.name}
  width={600}
  submitLabel={t(isNew ? m.create : m.save)}
  canSubmit={problems.every(({ severity }) => severity !== 'error')}
  onsubmit={() => close({ ...draft, key: { ...key, name: key.name?.trim() || undefined } })}
  onclose={close}
>
  <div class="vstack">
    <div class="halves">
      <Field label={t(m.name)}>
        <TextInput bind:value={() => key.name ?? '', (name) => change({ name })} placeholder={t(m.keyNameHint)} mono />
      </Field>
      <Field label={t(m.referencedTable)}>
        <TablePicker value={parent.id} filter={({ kind }) => isOffline(kind)} onchange={referTo} />
      </Field>
    </div>
    <div class="pairs">
      <span class="caption truncate">{child.name}</span>
      <span class="caption truncate referenced">{parent.name}</span>
      {#each key.columnIds as columnId, index (index)}
        <Select
          label={t(m.keyColumn(index + 1))}
          value={columnId}
          options={columnsOf(child)}
          onchange={(id) => change({ columnIds: key.columnIds.with(index, id) })}
        />
        <ArrowRight color="var(--text-faint)" />
        <Select
          label={t(m.referencedColumn(index + 1))}
          value={key.referencedColumnIds[index] ?? ''}
          options={columnsOf(parent)}
          onchange={(id) => change({ referencedColumnIds: key.referencedColumnIds.toSpliced(index, 1, id) })}
        />
        <IconButton
          icon={X}
          label={t(m.removePair(index + 1))}
          disabled={key.columnIds.length === 1}
          onclick={() => changePairs((ids) => ids.toSpliced(index, 1))}
        />
      {/each}
    </div>
    <div>
      <Button size="sm" variant="ghost" icon={Plus} onclick={() => changePairs((ids) => [...ids, ''])}>
        {t(m.addPair)}
      </Button>
    </div>
    <div class="halves">
      {#each ['onDelete', 'onUpdate'] as const as event (event)}
        <Field label={t(m[event])}>
          <Select
            value={key[event] ?? ''}
            options={actions}
            onchange={(action) => change({ [event]: action || undefined })}
          />
        </Field>
      {/each}
    </div>
    {#each problems as { severity, text } (text.en)}
      <Notice severity={[...key.columnIds, ...key.referencedColumnIds].includes('') ? 'info' : severity}>
        {t(text)}
      </Notice>
    {/each}
  </div>
</Dialog>

<style>
  .halves,
  .pairs {
    display: grid;
    gap: var(--space-2);
  }

  .halves {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }

  .pairs {
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr) auto;
    align-items: center;
  }

  .referenced {
    grid-column: 3 / 5;
  }
</style>
