<script lang="ts">
  let { size = 13 }: { size?: number } = $props();
</script>

<span class="spinner" aria-hidden="true" style:width="{size}px" style:height="{size}px"></span>

<style>
  .spinner {
    display: inline-block;
    flex: none;
    border: 1.5px solid;
    border-right-color: transparent;
    border-radius: 50%;
    animation: spin 0.8s steps(16) infinite;
  }
  @keyframes spin {
    to {
      transform: rotate(1turn);
    }
  }
</style>
