<script lang="ts">
  import { update } from '#shared/documents/change.ts';
  import type { Placement, Table } from '#shared/model/table.ts';
  import { placementFields } from '#shared/planning/naming.ts';
  import { documents, t } from '../state/index.ts';
  import { Dialog, type DialogProps } from '../ui/index.ts';
  import { m } from './messages.ts';
  import PlacementFields from './PlacementFields.svelte';

  let { tables, close }: { tables: Table[] } & DialogProps = $props();

  let changed = $state.raw<Placement>({});
  const shared: Placement = $derived(
    Object.fromEntries(
      Object.values(placementFields)
        .filter((field) => tables.every((table) => table[field] === tables[0]?.[field]))
        .map((field) => [field, tables[0]?.[field]]),
    ),
  );

  async function save(): Promise<void> {
    const changes = tables.map((table) => update('table', table, { ...table, ...changed }));
    if (await documents.edit(m.place(tables.length), changes)) close();
  }
</script>

<Dialog title={t(m.place(tables.length))} width={420} submitLabel={t(m.save)} onsubmit={save} onclose={close}>
  <PlacementFields value={{ ...shared, ...changed }} onchange={(more) => (changed = { ...changed, ...more })} />
</Dialog>
