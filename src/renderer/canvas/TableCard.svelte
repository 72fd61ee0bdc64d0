<!-- @component A table on a canvas. It fills its node's width, and its rows are `FieldRow`s. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';
  import { card } from '#shared/diagram/geometry.ts';
  import type { TableKind } from '#shared/model/table.ts';
  import KindIcon from '../ui/KindIcon.svelte';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    kind: TableKind;
    title: string;
    subtitle?: string;
    selected?: boolean;
    /** Buttons or handles, at the end of the header. */
    actions?: Snippet;
  }

  const { kind, title, subtitle, selected = false, actions, children, class: className, ...rest }: Props = $props();
</script>

<div
  class={['card', { selected }, className]}
  style:--kind="var(--kind-{kind})"
  style:--row-height="{card.row}px"
  style:padding-bottom="{children ? card.foot : 0}px"
  {...rest}
>
  <div class="header" style:height="{card.header}px">
    <KindIcon {kind} size={14} />
    <div class="names" title={subtitle ? `${title}\n${subtitle}` : title}>
      <div class="title">{title}</div>
      {#if subtitle}<div class="subtitle">{subtitle}</div>{/if}
    </div>
    {@render actions?.()}
  </div>
  {@render children?.()}
</div>

<style>
  /* An outline, unlike a border, takes no room, so rows are exactly where the geometry says. */
  .card {
    border-radius: 6px;
    outline: 1px solid var(--canvas-border);
    outline-offset: -1px;
    background: var(--canvas-surface);
    color: var(--canvas-text);
  }

  .selected {
    outline: 2px solid var(--canvas-accent);
  }

  .header {
    position: relative;
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 0 10px;
    border-radius: 6px 6px 0 0;
    background: color-mix(in srgb, var(--kind) 10%, transparent);
  }

  .header:last-child {
    border-radius: 6px;
  }

  .names {
    flex: 1;
    min-width: 0;
    line-height: 14px;
  }

  .title,
  .subtitle {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .title {
    font-family: var(--font-mono);
    font-size: 12px;
    font-weight: 600;
  }

  .subtitle {
    color: var(--canvas-muted);
    font-size: 11px;
  }
</style>
