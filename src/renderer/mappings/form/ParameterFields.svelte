<script lang="ts">
  import { parametersOf } from '#shared/mapping/settle.ts';
  import { t } from '../../state/index.ts';
  import { Field, TextInput } from '../../ui/index.ts';
  import { withEntry, type PartProps } from '../editor.svelte.ts';
  import { m } from '../messages.ts';

  let { editor, mapping }: PartProps = $props();

  const defaults = $derived(new Map(Object.entries(mapping.parameters ?? {})));
  const values = $derived(new Map(Object.entries(editor.values)));
</script>

{#each parametersOf(mapping) as name (name)}
  <Field label={t(m.defaultOf(name))}>
    <TextInput mono value={defaults.get(name)} oncommit={(text) => editor.changeEntry('parameters', name, text)} />
  </Field>
  <Field label={t(m.valueOf(name))}>
    <TextInput
      mono
      value={values.get(name)}
      placeholder={defaults.get(name)}
      oncommit={(text) => (editor.values = withEntry(editor.values, name, text))}
    />
  </Field>
{/each}
