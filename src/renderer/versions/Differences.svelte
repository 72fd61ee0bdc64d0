<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { referencedTableIds, type Table } from '#shared/model/table.ts';
  import { documents, t } from '../state/index.ts';
  import { Badge, EmptyState, kindLooks } from '../ui/index.ts';
  import { compareTables } from './compare.ts';
  import { m } from './messages.ts';

  let { before, after }: { before?: Table; after: Table } = $props();
  const tones = { added: 'success', removed: 'danger', changed: 'warning' } as const;

  const differences = $derived.by(() => {
    const versions = before ? [before, after] : [after];
    const others = versions.flatMap(referencedTableIds).flatMap((id) => documents.get('table', id) ?? []);
    const names = new Map(
      [...others, ...versions].flatMap((table) => [table, ...table.columns]).map(({ id, name }) => [id, name]),
    );
    return compareTables(before, after, {
      t,
      name: (id) => names.get(id) ?? t(m.deletedObject),
      kind: ({ kind }) => t(kindLooks[kind].label),
    });
  });
</script>

{#snippet value(words: string | undefined, tone: string)}
  {#if words === undefined}<span class="faint">{t(m.none)}</span>{:else}<code class={tone}>{words}</code>{/if}
{/snippet}

{#if differences.length === 0}
  <EmptyState title={t(m.same)} />
{:else}
  <ul>
    {#each differences as { id, sort, name, change, properties } (id)}
      <li>
        <div class="subject">
          <Badge tone={tones[change]}>{t(m[change])}</Badge>
          <span class="faint">{t(sort)}</span>
          <code class="truncate" data-tooltip={name}>{name}</code>
        </div>
        <dl class={change}>
          {#each properties as property (property.label)}
            <div>
              <dt class="faint">{property.label}</dt>
              <dd>
                {#if change === 'changed'}
                  {@render value(property.before, 'old')}<ArrowRight
                    size={12}
                    color="var(--text-faint)"
                  />{@render value(property.after, 'new')}
                {:else}
                  <code>{property.after ?? property.before}</code>
                {/if}
              </dd>
            </div>
          {/each}
        </dl>
      </li>
    {/each}
  </ul>
{/if}

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    align-items: start;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-5);
    border-bottom: var(--hairline);
    font-size: var(--text-sm);
    line-height: 20px;
    content-visibility: auto;
    contain-intrinsic-size: auto 37px;
  }
  .subject {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    white-space: nowrap;
  }
  .subject > :global(:first-child) {
    justify-content: center;
    width: 62px;
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-4);
  }
  dl > div,
  dd {
    display: flex;
    gap: 6px;
    min-width: 0;
  }
  .changed > div {
    width: 100%;
  }
  dt {
    flex: none;
  }
  .changed dt {
    min-width: 104px;
  }
  dd {
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 6px;
  }
  dd code {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .old,
  .new {
    padding: 0 var(--space-1);
    border-radius: var(--radius-sm);
  }
  .old {
    background: var(--danger-soft);
  }
  .new {
    background: var(--success-soft);
  }
</style>
