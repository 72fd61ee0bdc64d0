<script lang="ts" module>
  import type { Component } from 'svelte';

  type AnyComponent = Component<Record<string, unknown>>;
  type Load = () => Promise<{ default: unknown }>;

  /** Lets a component that has been shown before appear in the same frame. */
  const loaded = new WeakMap<Load, AnyComponent>();
</script>

<script lang="ts">
  import { t } from '../state/index.ts';
  import { Button, EmptyState, ErrorBox } from '../ui/index.ts';
  import { m } from './messages.ts';

  let { load, ...props }: { load: Load } & Record<string, unknown> = $props();

  async function fetchComponent(wanted: Load): Promise<AnyComponent> {
    const component = (await wanted()).default as AnyComponent;
    loaded.set(wanted, component);
    return component;
  }

  const wanted = $derived(load);
  const component = $derived(loaded.get(wanted) ?? fetchComponent(wanted));
</script>

{#snippet failure(error: unknown, retry: () => void)}
  <EmptyState title={t(m.broken)}>
    <div class="vstack"><ErrorBox {error} /><Button onclick={retry}>{t(m.tryAgain)}</Button></div>
  </EmptyState>
{/snippet}

<svelte:boundary failed={failure} onerror={(error) => reportError(error)}>
  {#await component then Loaded}
    <Loaded {...props} />
  {:catch error}
    {@render failure(error, () => location.reload())}
  {/await}
</svelte:boundary>
