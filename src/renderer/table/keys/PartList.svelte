<!-- The ordered columns of a key or an index. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { findColumn, type IndexPart, type Table } from '#shared/model/table.ts';
  import { t } from '../../state/index.ts';
  import { askText, Combobox, IconButton, showMenu, type MenuItem } from '../../ui/index.ts';
  import { columnChoices } from '../column-choices.ts';
  import { m } from '../messages.ts';

  interface Props {
    table: Table;
    parts: IndexPart[];
    /** An index also takes expressions, directions and prefixes. */
    isIndex?: boolean;
    onchange: (parts: IndexPart[]) => unknown;
  }

  let { table, parts, isIndex = false, onchange }: Props = $props();

  const unused = $derived(columnChoices(table).filter(({ value }) => !parts.some((part) => part.columnId === value)));

  function nameOf({ columnId, expression }: IndexPart): string {
    return expression ?? findColumn(table, columnId)?.name ?? t(m.missingColumn);
  }

  function add(choice: string): void {
    const column = table.columns.find(({ id, name }) => id === choice || name === choice);
    onchange([...parts, column ? { columnId: column.id } : { expression: choice }]);
  }

  function menuOf(part: IndexPart, position: number): MenuItem[] {
    const set = (fields: IndexPart): unknown => onchange(parts.with(position, { ...part, ...fields }));
    const moveEarlier = (): unknown => onchange(parts.toSpliced(position, 1).toSpliced(position - 1, 0, part));
    async function askPrefix(): Promise<void> {
      const text = await askText({
        title: nameOf(part),
        label: t(m.prefixLength),
        value: String(part.prefixLength ?? 0),
        submitLabel: t(m.apply),
      });
      if (text !== undefined && /^\d+$/.test(text)) set({ prefixLength: Number(text) || undefined });
    }
    const ofIndex = [
      {
        label: t(m.descending),
        checked: part.descending ?? false,
        run: () => set({ descending: !part.descending || undefined }),
      },
      { label: `${t(m.prefixLength)}…`, run: askPrefix },
    ];
    return [{ label: t(m.moveEarlier), disabled: position === 0, run: moveEarlier }, ...(isIndex ? ofIndex : [])];
  }
</script>

<div class="parts">
  {#each parts as part, position (position)}
    <span class="chip">
      <button
        type="button"
        class="mono truncate"
        aria-haspopup="menu"
        onclick={(event) => showMenu(event.currentTarget, menuOf(part, position))}
      >
        {nameOf(part)}{part.prefixLength ? `(${part.prefixLength})` : ''}{part.descending ? ' ↓' : ''}
      </button>
      <IconButton
        icon={X}
        size="sm"
        label={t(m.remove(nameOf(part)))}
        onclick={() => onchange(parts.toSpliced(position, 1))}
      />
    </span>
  {/each}
  <div class="adder">
    <Combobox
      mono
      label={t(m.addPart)}
      placeholder={t(m.addPart)}
      options={unused}
      custom={isIndex ? (words) => words : undefined}
      bind:value={() => undefined, (choice) => choice && add(choice)}
    />
  </div>
</div>

<style>
  .parts {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }
  .chip {
    display: flex;
    align-items: center;
    max-width: 100%;
    height: var(--control-height);
    padding: 0 2px 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--bg-active);
  }
  .adder {
    width: 160px;
  }
</style>
