<!-- Each state has a shape as well as a colour. -->
<script lang="ts">
  import type { TableState } from '#shared/model/version.ts';

  let { state }: { state: TableState } = $props();
</script>

<span class={state}></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 7px;
    height: 7px;
    border: 1.5px solid;
    border-radius: 50%;
  }
  .draft {
    color: var(--text-faint);
    opacity: 0.7;
  }
  .modified {
    background: linear-gradient(90deg, currentColor 50%, transparent 50%);
    color: var(--warning);
  }
  .submitted {
    border-radius: 1px;
    background: currentColor;
    color: var(--info);
    transform: rotate(45deg) scale(0.9);
  }
  .production {
    background: currentColor;
    color: var(--success);
  }
</style>
