<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { DropdownMenu } from 'bits-ui';
  import MenuItems from './MenuItems.svelte';
  import { formatShortcut } from './shortcut.ts';
  import type { MenuAction, MenuItem } from './types.ts';

  let { items, onpick }: { items: MenuItem[]; onpick: (action: MenuAction) => void } = $props();
  const dividesActions = (index: number): boolean =>
    typeof items[index - 1] === 'object' && items.slice(index).some((item) => item !== 'separator');
</script>

{#snippet face(action: MenuAction)}
  {#if action.checked}<Check />{:else if action.icon}<action.icon color={action.iconColor} />{:else}<i></i>{/if}
  <span class="grow truncate">{action.label}</span>
  {#if action.shortcut}<small aria-hidden="true">{formatShortcut(action.shortcut)}</small>{/if}
{/snippet}

{#each items as item, index (index)}
  {#if item === 'separator'}
    {#if dividesActions(index)}<DropdownMenu.Separator class="menu-separator" />{/if}
  {:else if item.items}
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger class="menu-item" disabled={item.disabled}>
        {@render face(item)}<ChevronRight size={13} />
      </DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent class="popup menu" align="start" sideOffset={4}>
          <MenuItems items={item.items} {onpick} />
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  {:else if item.checked !== undefined}
    <DropdownMenu.CheckboxItem
      class="menu-item"
      checked={item.checked}
      disabled={item.disabled}
      onSelect={() => onpick(item)}
    >
      {@render face(item)}
    </DropdownMenu.CheckboxItem>
  {:else}
    <DropdownMenu.Item
      class={['menu-item', { danger: item.danger }]}
      disabled={item.disabled}
      onSelect={() => onpick(item)}
    >
      {@render face(item)}
    </DropdownMenu.Item>
  {/if}
{/each}

<style>
  i {
    width: 15px;
  }
  small {
    margin-left: var(--space-4);
    color: var(--text-faint);
    font-size: var(--text-xs);
  }
  :global {
    .menu {
      min-width: 190px;
      max-width: 380px;
      max-height: var(--bits-floating-available-height);
      padding: var(--space-1);
      overflow: auto;
    }
    .menu-item {
      display: flex;
      align-items: center;
      gap: var(--space-2);
      height: var(--control-height);
      padding: 0 var(--space-2);
      border-radius: 5px;
      outline: 0;
      user-select: none;
    }
    .menu-item > svg {
      color: var(--text-muted);
    }
    .menu-item[data-highlighted],
    .menu-item[data-state='open'] {
      background: var(--bg-active);
    }
    .menu-item[data-disabled] {
      opacity: 0.45;
    }
    .menu-item.danger,
    .menu-item.danger > svg {
      color: var(--danger);
    }
    .menu-separator {
      margin: var(--space-1) calc(-1 * var(--space-1));
      border-top: var(--hairline);
    }
  }
</style>
