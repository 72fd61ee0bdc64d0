<script lang="ts">
  import { t } from '../../state/index.ts';
  import { Combobox, Field, type Choice } from '../../ui/index.ts';
  import { f } from './messages.ts';

  const props: { value?: string; options: Choice[]; onchange: (name: string) => unknown } = $props();
</script>

<Field label={t(f.pathField)}><Combobox mono custom={String} {...props} /></Field>
