<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import { tick } from 'svelte';
  import MenuItems from './MenuItems.svelte';
  import { menus } from './menus.svelte.ts';
  import { toastError } from './toasts.svelte.ts';
  import type { MenuAction } from './types.ts';

  /** The focus goes back before the action runs, so that the action may move it on. */
  async function close(action?: MenuAction): Promise<void> {
    const opener = menus.open?.opener;
    menus.open = undefined;
    await tick();
    if (opener instanceof HTMLElement && !menus.open) opener.focus({ preventScroll: true });
    await action?.run?.();
  }
</script>

{#each menus.open ? [menus.open] : [] as menu (menu)}
  <DropdownMenu.Root bind:open={() => true, () => void (menus.open === menu && close())}>
    <DropdownMenu.Portal>
      <DropdownMenu.Content
        class="popup menu"
        customAnchor={{ getBoundingClientRect: () => menu.anchor }}
        align="start"
        sideOffset={4}
        collisionPadding={8}
        preventScroll={false}
        onCloseAutoFocus={(event) => event.preventDefault()}
      >
        <MenuItems items={menu.items} onpick={(action) => close(action).catch(toastError)} />
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
{/each}
