<!-- @component Stands in for a table that is not associated yet. -->
<script lang="ts">
  import type { NodeProps } from '@xyflow/svelte';
  import { t } from '../state/index.ts';
  import { Button, KindIcon } from '../ui/index.ts';
  import { chooseTables } from './actions.ts';
  import Anchors from './Anchors.svelte';
  import LaneCaption from './LaneCaption.svelte';
  import { m } from './messages.ts';
  import type { CardNode } from './scene.ts';

  const { data }: NodeProps<CardNode> = $props();
  const side = $derived(data.lane === 'streaming' ? 'streaming' : 'offline');
</script>

<LaneCaption lane={side} />
<Anchors lane={side} rowCount={0} />
<div class="vstack nopan">
  <KindIcon kind={side === 'streaming' ? side : 'fact'} size={20} />
  <p class="muted">{t(data.view.mirror.associations?.[side] ? m.tableDeleted : m.vacancy(side))}</p>
  <Button size="sm" onclick={() => chooseTables(data.view, side)}>{t(m.selectSide(side))}</Button>
</div>

<style>
  div {
    align-items: center;
    padding: var(--space-5) var(--space-4);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--bg-raised) 60%, transparent);
    font-size: var(--text-sm);
    text-align: center;
    pointer-events: all;
  }
</style>
