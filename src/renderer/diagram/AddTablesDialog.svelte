<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { SvelteSet } from 'svelte/reactivity';
  import type { TableSummary } from '#shared/documents/collections.ts';
  import type { Id } from '#shared/model/id.ts';
  import { project, t } from '../state/index.ts';
  import { Checkbox, Dialog, matcher, tableChoice, TextInput, VirtualList, type DialogProps } from '../ui/index.ts';
  import { m } from './messages.ts';

  const { tables, close }: { tables: TableSummary[] } & DialogProps<Id[]> = $props();

  const chosen = new SvelteSet<Id>();
  let query = $state('');
  const choices = $derived(
    tables.map((table) => ({ ...tableChoice(table), folder: project.summary('folder', table.folderId)?.name ?? '' })),
  );
  const shown = $derived.by(() => {
    const matches = matcher(query);
    return choices.filter(({ label, detail, folder }) => matches(`${label} ${detail} ${folder}`));
  });
  const chosenCount = $derived(shown.filter(({ value }) => chosen.has(value)).length);

  function choose(items: { value: Id }[], checked: boolean): void {
    for (const { value } of items) {
      if (checked) chosen.add(value);
      else chosen.delete(value);
    }
  }
</script>

<Dialog
  title={t(m.addTables)}
  width={520}
  submitLabel={t(m.addCount(chosen.size))}
  canSubmit={chosen.size > 0}
  onsubmit={() => close([...chosen])}
  onclose={close}
>
  <div class="vstack">
    <TextInput bind:value={query} icon={Search} label={t(m.filterTables)} placeholder={t(m.filterTables)} />
    {#if shown.length === 0}
      <p class="faint" role="status">{t(m.nothingToAdd)}</p>
    {:else}
      <Checkbox
        label={t(m.selectAll(shown.length))}
        checked={chosenCount === shown.length}
        indeterminate={chosenCount > 0 && chosenCount < shown.length}
        onchange={(checked) => choose(shown, checked)}
      />
    {/if}
    <VirtualList items={shown} key={({ value }) => value} style="flex: none; height: 308px">
      {#snippet children(item)}
        <div class="hstack">
          <Checkbox checked={chosen.has(item.value)} onchange={(checked) => choose([item], checked)}>
            <span class="hstack">
              <item.icon color={item.iconColor} /><span class="mono truncate">{item.label}</span>
            </span>
          </Checkbox>
          <span class="grow faint truncate">{item.detail}</span>
          <span class="faint truncate">{item.folder}</span>
        </div>
      {/snippet}
    </VirtualList>
  </div>
</Dialog>
