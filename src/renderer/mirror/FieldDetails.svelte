<!-- @component The selected field, and where it comes from on each side. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import { linkText } from '#shared/mirror/associate.ts';
  import { mirrorSides, type Column } from '#shared/model/table.ts';
  import { formatType } from '#shared/model/type-text.ts';
  import { t } from '../state/index.ts';
  import { Badge, IconButton, KindIcon } from '../ui/index.ts';
  import { editField, editLink } from './actions.ts';
  import { linkLooks } from './looks.ts';
  import { m } from './messages.ts';
  import type { MirrorView } from './view.svelte.ts';

  const { view, field }: { view: MirrorView; field: Column } = $props();
</script>

<section aria-label={t(m.selectedField)}>
  <div class="hstack">
    <KindIcon kind="mirror" size={14} />
    <b class="mono truncate">{field.name}</b>
    <span class="mono faint truncate grow">{formatType(field.type)}</span>
    <IconButton icon={Pencil} size="sm" label={t(m.editField)} onclick={() => editField(view, field)} />
  </div>
  {#if field.comment}<p class="muted">{field.comment}</p>{/if}
  {#each mirrorSides as side (side)}
    {const source = $derived(view.sources[side])}
    {const link = $derived(view.board[side].links.get(field.id))}
    {#if source && link}
      {const look = $derived(linkLooks[link.quality])}
      {const column = $derived(link.quality === 'expression' ? undefined : link.columns[0])}
      <div class="hstack">
        <KindIcon kind={source.kind} size={14} />
        <span class="mono truncate grow">
          {linkText(field.links?.[side], source) ?? 'NULL'}
          {#if column && link.quality !== 'exact'}<span class="faint">{formatType(column.type)}</span>{/if}
        </span>
        <Badge tone={look.tone ?? 'warning'}>{t(look.label)}</Badge>
        <IconButton
          icon={Pencil}
          size="sm"
          label={t(m.editSideLink(side))}
          onclick={() => editLink(view, field, side)}
        />
      </div>
      {#if link.problem}<p class="muted">{t(link.problem.text)}</p>{/if}
    {/if}
  {/each}
</section>

<style>
  section {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    max-height: 50%;
    padding: var(--space-3) var(--space-2) var(--space-3) var(--space-3);
    overflow: auto;
    border-top: var(--hairline);
  }

  b {
    font-weight: 600;
  }

  p {
    margin: -2px 0 var(--space-1) 22px;
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
</style>
