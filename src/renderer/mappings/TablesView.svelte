<!-- Each table of a preview or, with `done`, of a run; and beneath, the types and the SQL of the chosen one. -->
<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { actions, countActions, type Action, type MappingResult, type PlannedTable } from '#shared/mapping/plan.ts';
  import { t } from '../state/index.ts';
  import { Badge, compareNames, matcher, Select, TextInput, VirtualList } from '../ui/index.ts';
  import { m } from './messages.ts';
  import TableDetail from './TableDetail.svelte';

  let { result, done, onrows }: { result: MappingResult; done: boolean; onrows?: (table: string) => unknown } =
    $props();

  const tones = { create: 'success', update: 'info', skip: 'neutral', fail: 'danger' } as const;
  const rowHeight = 28;
  let query = $state('');
  let wanted = $state<Action | 'all'>('all');
  let chosenName = $state<string>();
  let list = $state<{ scrollToIndex(index: number): void }>();

  const nameOf = (action: Action): string => t(m[done ? (`${action}Done` as const) : (`${action}Planned` as const)]);
  const counts = $derived(countActions(result.tables));
  const only: Action | 'all' = $derived(wanted !== 'all' && counts[wanted] > 0 ? wanted : 'all');
  const filters = $derived([
    { value: 'all' as const, label: `${t(m.all)} ${result.tables.length}` },
    ...actions
      .filter((value) => counts[value] > 0)
      .map((value) => ({ value, label: `${nameOf(value)} ${counts[value]}` })),
  ]);
  const weightOf = ({ changes, reason }: PlannedTable): number => (changes.length > 0 ? 2 : Number(Boolean(reason)));
  // Among a thousand tables, what needs a look comes first.
  const ranked = $derived(
    (['fail', 'update', 'create', 'skip'] as const).flatMap((action) =>
      result.tables
        .filter((table) => table.action === action)
        .sort((one, other) => weightOf(other) - weightOf(one) || compareNames(one.name, other.name)),
    ),
  );
  const tables = $derived.by(() => {
    const matches = matcher(query);
    return ranked.filter(({ name, action }) => (only === 'all' || action === only) && matches(name));
  });
  const chosen = $derived(tables.find(({ name }) => name === chosenName) ?? tables[0]);

  /** The name is beside it already. */
  function noteOn({ name, changes, reason }: PlannedTable): string {
    if (changes.length > 0) return changes.map((text) => t(text)).join('; ');
    const words = reason ? t(reason) : '';
    return words.startsWith(`${name} `) ? words.slice(name.length) : words;
  }

  function step(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const index = by && chosen ? tables.indexOf(chosen) + by : -1;
    if (!tables[index]) return;
    event.preventDefault();
    chosenName = tables[index].name;
    list?.scrollToIndex(index);
  }
</script>

{#if result.tables.length > 6}
  <div class="toolbar">
    <TextInput icon={Search} label={t(m.filter)} placeholder={t(m.filter)} bind:value={query} />
    <div><Select label={t(m.show)} value={only} options={filters} onchange={(value) => (wanted = value)} /></div>
  </div>
{/if}
<div class="list" style:height="{tables.length * rowHeight + 1}px">
  <VirtualList
    bind:this={list}
    items={tables}
    {rowHeight}
    key={(table) => table}
    role="listbox"
    tabindex={0}
    aria-label={t(m.tables)}
    onkeydown={step}
  >
    {#snippet children(table)}
      <button
        type="button"
        class="hstack"
        role="option"
        tabindex="-1"
        aria-selected={table === chosen}
        onclick={() => (chosenName = table.name)}
      >
        <span class="action"><Badge tone={tones[table.action]}>{nameOf(table.action)}</Badge></span>
        <span class="name mono truncate">{table.name}</span>
        <span class="grow truncate muted">
          {noteOn(table)}
        </span>
      </button>
    {/snippet}
  </VirtualList>
</div>
{#if chosen}
  {const exists = $derived(
    chosen.action === 'skip' || chosen.action === 'update' || (done && chosen.action === 'create'),
  )}
  <TableDetail table={chosen} onrows={exists ? onrows : undefined} />
{/if}

<style>
  .list {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 36%;
    border-bottom: var(--hairline);
  }
  button {
    padding: 0 var(--space-3);
    &:hover {
      background: var(--bg-hover);
    }
    &[aria-selected='true'] {
      background: var(--bg-selected);
    }
  }
  .action {
    display: flex;
    flex: 0 0 60px;
  }
  .name {
    flex: none;
    max-width: 60%;
  }
</style>
