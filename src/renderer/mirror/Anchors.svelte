<!-- @component Unseen handles for lines that end on no row. Svelte Flow forgets a handle that it cannot measure. -->
<script lang="ts">
  import { Handle, Position } from '@xyflow/svelte';
  import { handleId } from '../canvas/handles.ts';
  import type { Lane } from './board.ts';
  import { anchorsOf, edgesOfLane } from './scene.ts';

  const { lane, rowCount }: { lane: Lane; rowCount: number } = $props();
</script>

{#each edgesOfLane[lane] as side (side)}
  {#each anchorsOf(rowCount) as [id, y] (id)}
    <Handle
      id={handleId(id, side)}
      type={side === 'left' ? 'target' : 'source'}
      position={side === 'left' ? Position.Left : Position.Right}
      isConnectable={false}
      style="top: {y}px; width: 0; height: 0; min-width: 0; min-height: 0; border: 0; visibility: hidden"
    />
  {/each}
{/each}
