<script lang="ts">
  import type { TableKind } from '#shared/model/table.ts';
  import { kindLooks } from './kinds.ts';

  let { kind, size }: { kind: TableKind; size?: number } = $props();
  const look = $derived(kindLooks[kind]);
</script>

<look.icon {size} color={look.color} />
