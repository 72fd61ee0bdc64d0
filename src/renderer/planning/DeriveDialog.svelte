<script lang="ts">
  import { put } from '#shared/documents/change.ts';
  import type { Id } from '#shared/model/id.ts';
  import { deriveMetrics } from '#shared/planning/derive.ts';
  import { layerFor } from '#shared/planning/placement.ts';
  import { documents, t } from '../state/index.ts';
  import { Checkbox, Dialog, type DialogProps } from '../ui/index.ts';
  import CheckList from './CheckList.svelte';
  import { m, titles } from './messages.ts';
  import { definitionChoices, plan } from './plan.svelte.ts';

  let { close }: DialogProps<Id> = $props();

  let baseIds = $state.raw<Id[]>([]);
  let periodIds = $state.raw<Id[]>([]);
  let modifierIds = $state.raw<Id[]>([]);
  let separately = $state(false);
  const layerId = $derived(layerFor('aggregate', plan.definitions));
  const made = $derived(deriveMetrics({ baseIds, periodIds, modifierIds, separately, layerId }, plan.definitions));

  async function create(): Promise<void> {
    const metrics = made;
    const changes = metrics.map((metric) => put('definition', metric));
    if (await documents.edit(m.derive, changes)) close(metrics[0]?.id);
  }
</script>

<Dialog
  title={t(m.derive)}
  width={820}
  submitLabel={t(m.createMetrics(made.length))}
  canSubmit={made.length > 0}
  onsubmit={create}
  onclose={close}
>
  <div class="lists">
    <CheckList label={t(titles['atomic-metric'])} options={definitionChoices('atomic-metric')} bind:value={baseIds} />
    <CheckList label={t(m.modifiers)} options={definitionChoices('modifier')} bind:value={modifierIds} />
    <CheckList label={t(titles.period)} options={definitionChoices('period')} bind:value={periodIds} />
  </div>
  <Checkbox label={t(m.separately)} disabled={modifierIds.length < 2} bind:checked={separately} />
  <output class={made.length > 0 ? 'mono' : 'faint'}>
    {made.map(({ name }) => name).join(', ') || t(m.deriveHint)}
  </output>
</Dialog>

<style>
  .lists {
    display: grid;
    grid-template: 220px / repeat(3, minmax(0, 1fr));
    gap: var(--space-4);
  }
  output {
    height: 72px;
    padding: var(--space-2);
    overflow: auto;
    border-radius: var(--radius);
    background: var(--bg-subtle);
  }
</style>
