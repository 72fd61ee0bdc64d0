<script lang="ts">
  import type { DialectId } from '#shared/dialects/ids.ts';
  import type { Id } from '#shared/model/id.ts';
  import { api, documents, t } from '../state/index.ts';
  import { Button, SqlEditor, toastError } from '../ui/index.ts';
  import { m } from './messages.ts';

  let { tableId, dialect }: { tableId: Id; dialect: DialectId } = $props();

  let generated = $state('');

  const table = $derived(documents.get('table', tableId));
  const saved = $derived(table?.query?.recipe ? undefined : table?.query?.sql);
  const isMirror = $derived(table?.kind === 'mirror');

  $effect(() => {
    if (!saved) api.publish.startingQuery({ tableId, dialect }).then((sql) => (generated = sql), toastError);
  });

  function save(sql: string): void {
    void documents.update('table', tableId, m.editQuery(table?.name ?? ''), (before) => ({
      ...before,
      query: sql.trim()
        ? { kind: 'sql', sql, dialect: before.query?.recipe ? dialect : before.query?.dialect }
        : undefined,
    }));
  }
</script>

<section>
  <div class="toolbar">
    <h3 class="caption">{t(m.query)}</h3>
    <span class="grow truncate faint">{t(saved ? m.querySaved : isMirror ? m.queryFromLinks : m.queryStart)}</span>
    {#if saved}
      <Button size="sm" variant="ghost" onclick={() => save('')}>{t(m.regenerate)}</Button>
    {:else if !isMirror}
      <Button size="sm" onclick={() => save(generated)}>{t(m.useQuery)}</Button>
    {/if}
  </div>
  <SqlEditor label={t(m.query)} {dialect} value={saved ?? generated} oncommit={save} onrun={() => {}} />
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    height: 190px;
    border-bottom: var(--hairline);
  }
  .toolbar {
    gap: var(--space-2);
    font-size: var(--text-sm);
  }
</style>
