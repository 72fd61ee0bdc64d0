<script lang="ts">
  import { applicable, routes } from '#shared/mapping/routes/registry.ts';
  import type { Setting } from '#shared/mapping/routes/route.ts';
  import { t } from '../../state/index.ts';
  import { Field, Select, TextInput } from '../../ui/index.ts';
  import type { PartProps } from '../editor.svelte.ts';
  import { m } from '../messages.ts';

  let { editor, mapping, of }: PartProps & Pick<Setting, 'of'> = $props();

  const options = $derived(mapping.options ?? {});
  const settings = $derived(applicable(routes[mapping.route].settings, options).filter((setting) => setting.of === of));
</script>

{#each settings as { key, label, hint, choices, fallback, placeholder } (key)}
  {const save = (text: string): unknown => editor.changeEntry('options', key, text.trim())}
  <Field label={t(label)} hint={hint && t(hint)}>
    {#if choices}
      <Select
        value={options[key]?.toLowerCase() ?? fallback ?? ''}
        options={[
          ...(fallback ? [] : [{ value: '', label: t(m.automatic) }]),
          ...choices.map((value) => ({ value, label: key === 'sslmode' ? value : value.toUpperCase() })),
        ]}
        onchange={save}
      />
    {:else}
      <TextInput mono value={options[key]} placeholder={placeholder ?? fallback} oncommit={save} />
    {/if}
  </Field>
{/each}
