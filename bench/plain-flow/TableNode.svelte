<script lang="ts">
  import { Handle, Position } from '@xyflow/svelte';

  const { data } = $props();
</script>

<div style="width: 240px; border: 1px solid #bbb; background: white; font: 12px monospace">
  <div style="height: 36px; font-weight: bold">{data.name}</div>
  {#each data.columns as { id, name, type } (id)}
    <div style="position: relative; display: flex; justify-content: space-between; height: 24px">
      <Handle type="target" position={Position.Left} id="in-{id}" />
      <span>{name}</span><span>{type}</span>
      <Handle type="source" position={Position.Right} id="out-{id}" />
    </div>
  {/each}
</div>
