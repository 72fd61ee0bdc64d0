<!-- @component What sits on the middle of a line: its mark, and its buttons once it is pointed at or selected. -->
<script lang="ts">
  import Link from '@lucide/svelte/icons/link-2';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { columnsOf } from '#shared/mirror/columns.ts';
  import { t } from '../state/index.ts';
  import { showMenu, type Icon } from '../ui/index.ts';
  import { associationItems, chooseTables, editLink } from './actions.ts';
  import { setLink } from './edits.ts';
  import { linkLooks } from './looks.ts';
  import { m } from './messages.ts';
  import type { Wire } from './scene.ts';
  import type { MirrorView } from './view.svelte.ts';

  const { view, wire }: { view: MirrorView; wire: Wire } = $props();
  const { side, look } = $derived(wire);
  const field = $derived(columnsOf(view.mirror).byId(wire.fieldId));
</script>

{#snippet button(Glyph: Icon, label: string, run: (element: Element) => unknown, tooltip = label)}
  <button type="button" aria-label={label} data-tooltip={tooltip} onclick={(event) => run(event.currentTarget)}>
    <Glyph size={12} />
  </button>
{/snippet}

{#if look === 'association'}
  <div class="pill large">
    {#if view.sources[side]}
      {@render button(Link, t(m.association(side)), (element) => showMenu(element, associationItems(view, side)))}
    {:else}
      {@render button(Plus, t(m.association(side)), () => chooseTables(view, side))}
    {/if}
  </div>
{:else if field && look === 'offer'}
  {const offer = $derived(view.board.offers.find((other) => other.fieldId === field.id && other.side === side))}
  <div class="pill">
    {@render button(Plus, t(m.acceptOffer(field.name, offer?.after ?? '')), () =>
      setLink(view, field.id, side, offer?.link),
    )}
  </div>
{:else if field && look !== 'offer'}
  {const style = $derived(linkLooks[look])}
  {const problem = $derived(view.board[side].links.get(field.id)?.problem)}
  <div
    class={['pill tinted', { resting: style.icon && !view.partners.mirror.includes(field.id) }]}
    style:--tint={style.color}
  >
    {@render button(
      style.icon ?? Pencil,
      t(m.editLinkOf(field.name, side)),
      () => editLink(view, field, side),
      t(problem?.text ?? m.editLink),
    )}
    {@render button(
      X,
      t(m.deleteLinkOf(field.name, side)),
      () => setLink(view, field.id, side, undefined),
      t(m.deleteLink),
    )}
  </div>
{/if}

<style>
  .pill {
    --size: 18px;
    display: flex;
    border: 1px solid var(--border-strong);
    border-radius: 12px;
    background: var(--bg-raised);
    box-shadow: var(--shadow-sm);
    color: var(--text-muted);
  }

  .large {
    --size: 22px;
  }

  .tinted {
    border-color: color-mix(in srgb, var(--tint) 55%, var(--bg-raised));
    color: var(--tint);
  }

  button {
    display: grid;
    place-items: center;
    width: var(--size);
    height: var(--size);
    border-radius: 50%;
    cursor: pointer;
  }

  button:hover {
    background: var(--bg-active);
  }

  .resting:not(:hover, :focus-within) button + button {
    display: none;
  }
</style>
