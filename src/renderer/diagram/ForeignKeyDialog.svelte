<script lang="ts">
  import { keyProblems, type KeyDraft } from '#shared/diagram/foreign-keys.ts';
  import type { ForeignKey } from '#shared/model/table.ts';
  import { findTable, t } from '../state/index.ts';
  import ForeignKeyForm from '../table/keys/ForeignKeyForm.svelte';
  import { Dialog, Field, Notice, TextInput, type DialogProps } from '../ui/index.ts';
  import { m } from './messages.ts';

  let { draft, close }: { draft: KeyDraft } & DialogProps<KeyDraft> = $props();

  const { child, key } = $derived(draft);
  const isNew = $derived(!child.foreignKeys.some(({ id }) => id === key.id));
  const isIncomplete = $derived([...key.columnIds, ...key.referencedColumnIds].includes(''));
  const problems = $derived(keyProblems(draft));

  function change(fields: Partial<ForeignKey>): void {
    const changed = { ...key, ...fields };
    draft = { child, parent: findTable(changed.tableId) ?? draft.parent, key: changed };
  }
</script>

<Dialog
  title={t(isNew ? m.addKey : m.editKey)}
  description={child.name}
  width={660}
  submitLabel={t(isNew ? m.create : m.save)}
  canSubmit={problems.every(({ severity }) => severity !== 'error')}
  onsubmit={() => close({ ...draft, key: { ...key, name: key.name?.trim() || undefined } })}
  onclose={close}
>
  <Field label={t(m.name)}>
    <TextInput bind:value={() => key.name ?? '', (name) => change({ name })} placeholder={t(m.keyNameHint)} mono />
  </Field>
  <ForeignKeyForm table={child} {key} onchange={change} />
  {#each problems as { severity, text } (text.en)}
    <Notice severity={isIncomplete ? 'info' : severity}>{t(text)}</Notice>
  {/each}
</Dialog>
