<script lang="ts">
  import ConnectionField from './ConnectionField.svelte';
  import type { Draft } from './draft.svelte.ts';
  import Flag from './Flag.svelte';
  import { f } from './messages.ts';
  import SqlField from './SqlField.svelte';

  const { draft }: { draft: Draft<'sql'> } = $props();
  const { connection, sql } = $derived(draft.node);
</script>

<ConnectionField value={connection} onchange={(connection) => draft.set({ connection })} />
<SqlField label="SQL" value={sql} {connection} onchange={(sql) => draft.set({ sql })} />
<Flag {draft} name="oneStatement" label={f.oneStatement} />
<Flag {draft} name="verbatim" label={f.verbatim} />
