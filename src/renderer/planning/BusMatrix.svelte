<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import type { BusMatrix, BusRow } from '#shared/planning/bus-matrix.ts';
  import { api, project, t, tabs, type EditorProps } from '../state/index.ts';
  import { EmptyState, ErrorBox, matcher, Task, TextInput } from '../ui/index.ts';
  import { m } from './messages.ts';
  import { showDefinition } from './plan.svelte.ts';

  let { reveal }: EditorProps = $props();

  const [mostRows, mostColumns] = [200, 60];
  const loading = new Task();

  let matrix = $state.raw<BusMatrix>();
  let filter = $state<HTMLInputElement>();
  let query = $state('');
  const found = $derived.by(() => {
    const matches = matcher(query);
    return matrix?.rows.filter(({ name, domain = '', facts }) => matches(`${name} ${domain} ${facts.join(' ')}`)) ?? [];
  });
  const rows = $derived(found.slice(0, mostRows));
  const dimensions = $derived.by(() => {
    const all = matrix?.dimensions ?? [];
    return all.length > mostColumns ? all.filter(({ id }) => rows.some(({ links }) => links[id])) : all;
  });
  const columns = $derived(dimensions.slice(0, mostColumns));

  function open({ id, isProcess }: BusRow): void {
    if (isProcess) showDefinition(id);
    else tabs.openTable(id);
  }

  $effect(() => {
    if (reveal) filter?.focus();
  });

  $effect(() => {
    void project.revision;
    const timer = setTimeout(async () => (matrix = (await loading.run(() => api.planning.busMatrix())) ?? matrix));
    return () => clearTimeout(timer);
  });
</script>

<div class="toolbar">
  <span class="grow truncate muted">
    {t(found.length > mostRows || dimensions.length > mostColumns ? m.matrixCut : m.matrixLegend)}
  </span>
  <div>
    <TextInput
      type="search"
      icon={Search}
      label={t(m.filter)}
      placeholder={t(m.filter)}
      bind:element={filter}
      bind:value={query}
    />
  </div>
</div>
<ErrorBox error={loading.error} />
{#if matrix?.rows.length === 0}
  <EmptyState title={t(m.noneYet)} hint={t(m.matrixHint)} />
{:else if matrix}
  <div class="scroll">
    <table class="data-table" aria-label={t(m.busMatrix)}>
      <thead>
        <tr>
          <th>{t(m.process)}</th>
          <th>{t(m.domain)}</th>
          {#each columns as { id, name } (id)}
            <th><button type="button" class="mono" onclick={() => tabs.openTable(id)}>{name}</button></th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as row (row.id)}
          <tr>
            <th scope="row">
              <button type="button" class={{ mono: !row.isProcess }} onclick={() => open(row)}>{row.name}</button>
              {#if row.isProcess}<div class="facts mono faint truncate">{row.facts.join(', ')}</div>{/if}
            </th>
            <td class="muted">{row.domain}</td>
            {#each columns as { id } (id)}
              {const link = $derived(row.links[id])}
              <td class="link" aria-label={link && t(m[link])}>{link && (link === 'direct' ? '●' : '○')}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}

<style>
  .scroll {
    flex: 1;
    min-height: 0;
    overflow: auto;
  }
  .data-table {
    width: auto;
    white-space: nowrap;
  }
  .data-table tbody th {
    position: sticky;
    left: 0;
    background: var(--bg);
    font-weight: 500;
  }
  .data-table thead th {
    z-index: 1;
  }
  .facts {
    max-width: 280px;
    font-weight: 400;
  }
  .data-table .link {
    border-left: var(--hairline);
    color: var(--accent);
    font-size: var(--text-lg);
    text-align: center;
  }
  button:hover {
    text-decoration: underline;
  }
</style>
