<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { newId } from '#shared/model/id.ts';
  import { t } from '../state/index.ts';
  import { Button, IconButton } from '../ui/index.ts';
  import FieldControl from './FieldControl.svelte';
  import type { FieldDescriptor, Values } from './fields.ts';
  import { m } from './messages.ts';

  interface Props {
    field: Extract<FieldDescriptor, { input: 'items' }>;
    items: Values[];
    onchange: (change: (items: Values[]) => Values[]) => unknown;
  }

  let { field, items, onchange }: Props = $props();
  const columns = $derived(field.fields as FieldDescriptor[]);
</script>

<section class="vstack" aria-label={t(field.label)}>
  <div class="hstack">
    <h2 class="grow">{t(field.label)}</h2>
    <Button size="sm" icon={Plus} onclick={() => onchange((all) => [...all, { id: newId(), ...field.start() }])}>
      {t(field.add)}
    </Button>
  </div>
  {#if items.length > 0}
    <table>
      <thead>
        <tr>
          {#each columns as column (column.key)}<th
              class={['caption', { wide: column.wide, code: column.key === 'name' || column.key === 'type' }]}
            >
              {t(column.label)}
            </th>{/each}
          <td></td>
        </tr>
      </thead>
      <tbody>
        {#each items as item (item.id)}
          <tr>
            {#each columns as column (column.key)}
              <td>
                {#if !column.when || column.when(item)}
                  <FieldControl
                    bare
                    field={column}
                    {item}
                    onchange={(fields) =>
                      onchange((all) => all.map((one) => (one.id === item.id ? { ...one, ...fields } : one)))}
                  />
                {/if}
              </td>
            {/each}
            <td>
              <IconButton
                icon={X}
                label={t(m.remove)}
                onclick={() => onchange((all) => all.filter(({ id }) => id !== item.id))}
              />
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  {#if field.hint}<p class="faint">{t(field.hint)}</p>{/if}
</section>

<style>
  table {
    border-collapse: collapse;
  }
  th,
  td {
    padding: 2px var(--space-2) 2px 0;
    text-align: left;
  }
  th {
    white-space: nowrap;
  }
  .code {
    min-width: 124px;
  }
  .wide {
    width: 45%;
  }
  p {
    font-size: var(--text-sm);
  }
</style>
