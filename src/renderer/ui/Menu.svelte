<!-- A button that opens a menu: an icon alone, or with `children` a labelled button. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';
  import IconButton from './IconButton.svelte';
  import { showMenu } from './menus.svelte.ts';
  import type { Icon, MenuItem } from './types.ts';

  interface Props {
    items: MenuItem[] | (() => MenuItem[]);
    label: string;
    icon?: Icon;
    variant?: 'primary' | 'secondary' | 'ghost';
    size?: 'sm' | 'md';
    disabled?: boolean;
    children?: Snippet;
  }

  let { items, label, icon, variant, size, disabled, children }: Props = $props();

  function onclick(event: MouseEvent): void {
    showMenu(event.currentTarget as Element, Array.isArray(items) ? items : items());
  }
</script>

{#if children}
  <Button aria-haspopup="menu" aria-label={label} {icon} {variant} {size} {disabled} {onclick}>
    {@render children()}<ChevronDown size={13} />
  </Button>
{:else}
  <IconButton aria-haspopup="menu" {label} icon={icon ?? Ellipsis} {size} {disabled} {onclick} />
{/if}
