<script lang="ts">
  import Unplug from '@lucide/svelte/icons/unplug';
  import { desktop, t } from '../state/index.ts';
  import { Button, EmptyState, Spinner } from '../ui/index.ts';
  import { m } from './messages.ts';
</script>

<div class="cover">
  <div class="popup" role="alert">
    <EmptyState icon={Unplug} title={t(m.lost)} hint={t(desktop ? m.restarting : m.serveAgain)}>
      {#if desktop}<Spinner />{:else}<Button onclick={() => location.reload()}>{t(m.reload)}</Button>{/if}
    </EmptyState>
  </div>
</div>

<style>
  .cover {
    position: fixed;
    z-index: var(--layer-toast);
    inset: 0;
    display: grid;
    place-items: center;
    background: var(--scrim);
  }
  .popup {
    padding: var(--space-3);
  }
</style>
