<script lang="ts">
  import type { RowSet } from '#shared/api/connections.ts';
  import { VirtualList } from '../ui/index.ts';

  let { result, label }: { result: RowSet; label: string } = $props();
  const [narrowest, widest, sampledRows, shownCharacters] = [4, 48, 200, 500];

  let scrollLeft = $state(0);

  const numbers = $derived(result.rows.map((_, index) => index));
  const template = $derived.by(() => {
    const sample = [result.columns, ...result.rows.slice(0, sampledRows)];
    const widths = result.columns.map((_, column) => Math.max(narrowest, ...sample.map((row) => width(row[column]))));
    return [String(result.rows.length).length, ...widths].map((count) => `calc(${count}ch + 26px)`).join(' ');
  });

  /** In columns of a monospace font, where Chinese characters take two. */
  function width(text: string | null | undefined): number {
    return Math.min(widest, (text ?? '').slice(0, widest).replace(/[\u2e80-\uffff]/g, '..').length);
  }
</script>

<div
  class="grid mono"
  role="table"
  aria-label={label}
  aria-rowcount={result.rows.length + 1}
  style:--template={template}
  onscrollcapture={(event) => (scrollLeft = (event.target as HTMLElement).scrollLeft)}
>
  <div class="head" role="rowgroup">
    <div class="row" role="row" style:translate="{-scrollLeft}px">
      <span role="columnheader">#</span>
      {#each result.columns as name, column (column)}<span role="columnheader" title={name}>{name}</span>{/each}
    </div>
  </div>
  <VirtualList items={numbers} key={(index) => index} rowHeight={26} role="rowgroup" tabindex={0} class="body">
    {#snippet children(index)}
      <div class="row" role="row" aria-rowindex={index + 2}>
        <span role="rowheader" class="faint">{index + 1}</span>
        {#each result.rows[index] ?? [] as value, column (column)}
          {const shown = $derived(value?.slice(0, shownCharacters))}
          <span role="cell" class={{ absent: value === null }} title={shown}>{shown ?? 'NULL'}</span>
        {/each}
      </div>
    {/snippet}
  </VirtualList>
</div>

<style>
  .grid {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .grid :global(.body) {
    overflow: auto;
  }
  .head {
    flex: none;
    overflow: clip;
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
    color: var(--text-muted);
  }
  .row {
    display: grid;
    grid-template-columns: var(--template);
    width: max-content;
    line-height: 25px;
  }
  .row:hover:has([role='cell']) {
    background: var(--bg-hover);
  }
  span {
    overflow: hidden;
    padding: 0 var(--space-3);
    border-right: var(--hairline);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  span:not([role='columnheader']) {
    border-bottom: var(--hairline);
  }
  .absent {
    color: var(--text-faint);
    font-style: italic;
  }
</style>
