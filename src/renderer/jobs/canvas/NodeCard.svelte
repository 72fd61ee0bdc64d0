<script lang="ts" module>
  import type { Node } from '@xyflow/svelte';
  import type { JobNode } from '#shared/job/job.ts';
  import type { JobEditor } from '../editor.svelte.ts';

  export type CardNode = Node<{ editor: JobEditor; node: JobNode }, 'card'>;
</script>

<script lang="ts">
  import Cpu from '@lucide/svelte/icons/cpu';
  import Laptop from '@lucide/svelte/icons/laptop';
  import { Handle, Position, type NodeProps } from '@xyflow/svelte';
  import { calledBy } from '#shared/job/analyse.ts';
  import { t } from '../../state/index.ts';
  import { SeverityIcon } from '../../ui/index.ts';
  import { captionOf, nodeLooks } from '../looks.ts';
  import { pathHints, pathNames } from '../messages.ts';
  import { analyseLive, findJob } from '../model.ts';
  import NodeStatus from '../run/NodeStatus.svelte';
  import { nodeRunOf } from '../run/shown.ts';

  const { data, selected }: NodeProps<CardNode> = $props();
  const { editor, node } = $derived(data);
  const look = $derived(nodeLooks[node.type]);
  const caption = $derived(captionOf(node));
  const run = $derived(nodeRunOf(editor.id, node.id));
  const problems = $derived(editor.findings.get(node.id)?.filter(({ severity }) => severity !== 'info') ?? []);
  const problemText = $derived(problems.map(({ text }) => t(text)).join('\n'));
  const called = $derived(node.type === 'transformation' ? calledBy(node, { findJob }) : undefined);
  const planned = $derived(called ? [...analyseLive(called).paths.values()] : [editor.analysis.paths.get(node.id)]);
  const path = $derived(run?.path ?? (planned.includes('stream') ? 'stream' : planned[0]));
</script>

<div
  class={['card hstack', run?.status, { selected, unsupported: node.type === 'unsupported' }]}
  style:--color={look.color}
>
  <span class="icon"><look.icon size={16} /></span>
  <div class="grow">
    <p class="name truncate" title={node.description ?? node.name}>{node.name}</p>
    {#if caption}<p class="subject truncate faint">{caption}</p>{/if}
  </div>
  {#if problems.length > 0}
    <span class="problem" role="img" aria-label={problemText} data-tooltip={problemText}>
      <SeverityIcon size={16} severity={problems.some(({ severity }) => severity === 'error') ? 'error' : 'warning'} />
    </span>
  {/if}
  {#if path}
    <span class="path hstack muted" data-tooltip={t(pathHints[path])}>
      {#if path === 'engine'}<Cpu size={11} />{:else}<Laptop size={11} />{/if}{t(pathNames[path])}
    </span>
  {/if}
  {#each Object.values(Position) as position (position)}
    <Handle type="source" id={position} {position} />
  {/each}
</div>
{#if run}<div class="run"><NodeStatus {run} counts /></div>{/if}

<style>
  .card {
    height: 100%;
    padding: 0 10px;
    border: 1px solid var(--canvas-border);
    border-radius: var(--radius-lg);
    background: var(--canvas-surface);
    box-shadow: var(--shadow-sm);
  }
  .unsupported {
    border-color: var(--danger);
    border-style: dashed;
  }
  .running {
    border-color: var(--info);
    box-shadow: 0 0 0 4px var(--info-soft);
  }
  .failed {
    border-color: var(--danger);
  }
  .selected {
    outline: 2px solid var(--canvas-accent);
    outline-offset: -1px;
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--color) 13%, transparent);
    color: var(--color);
  }
  .name {
    font-weight: 600;
  }
  .subject {
    font-size: var(--text-xs);
  }
  .problem {
    position: absolute;
    top: -9px;
    border-radius: 9px;
    background: var(--canvas-surface);
    right: -7px;
    display: flex;
    padding: 1px;
  }
  .path {
    position: absolute;
    bottom: calc(100% + 3px);
    left: 0;
    gap: 3px;
    font-size: var(--text-xs);
  }
  .run {
    position: absolute;
    top: calc(100% + 6px);
    left: 0;
    padding: 0 var(--space-1);
    border-radius: var(--radius-sm);
    background: var(--canvas-background);
    font-size: var(--text-sm);
  }
  .card:not(:hover, .selected) :global(.svelte-flow__handle) {
    opacity: 0;
  }
</style>
