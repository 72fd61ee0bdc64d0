<script lang="ts">
  import { engines, sandboxName } from '#shared/engines/registry.ts';
  import { project, t } from '../../state/index.ts';
  import { Combobox, Field } from '../../ui/index.ts';
  import { f } from './messages.ts';

  const { value, onchange }: { value: string; onchange: (connection: string) => unknown } = $props();
  const options = $derived([
    { value: sandboxName, label: t(engines.sandbox.label) },
    ...project.connections.map(({ name, engine }) => ({ value: name, label: name, detail: t(engines[engine].label) })),
  ]);
</script>

<Field label={t(f.connection)}>
  <!-- Typed words may be a parameter. A URL is never kept, since it could hold a password. -->
  <Combobox {value} {options} custom={(words) => (words.includes('://') ? value : words)} {onchange} />
</Field>
