<script lang="ts">
  import type { Id } from '#shared/model/id.ts';
  import type { Placement } from '#shared/model/table.ts';
  import { placementFields, type PlacementKind } from '#shared/planning/naming.ts';
  import { t } from '../state/index.ts';
  import { Field, Select } from '../ui/index.ts';
  import { m } from './messages.ts';
  import { definitionChoices, optional, plan } from './plan.svelte.ts';

  let { value, onchange }: { value: Placement; onchange: (changed: Placement) => unknown } = $props();

  const isServing = $derived(plan.definitions.get('layer', value.layerId)?.group === 'application');
  const suited: PlacementKind[] = $derived(
    isServing ? ['layer', 'category', 'mart', 'subject'] : ['layer', 'category', 'domain', 'process'],
  );
  const kinds = $derived(
    (Object.keys(placementFields) as PlacementKind[]).filter(
      (kind) => plan.definitions.of(kind).length > 0 && (suited.includes(kind) || value[placementFields[kind]]),
    ),
  );

  /** A process brings its domain along, and a subject area its mart. */
  function choose(kind: PlacementKind, id: Id | undefined): void {
    const { domainId } = plan.definitions.get('process', id) ?? {};
    const { martId } = plan.definitions.get('subject', id) ?? {};
    onchange({ [placementFields[kind]]: id, ...(domainId && { domainId }), ...(martId && { martId }) });
  }
</script>

{#each kinds as kind (kind)}
  <Field label={t(m[kind])}>
    <Select
      options={optional(definitionChoices(kind))}
      value={plan.definitions.find(value[placementFields[kind]])?.id}
      onchange={(id) => choose(kind, id)}
    />
  </Field>
{/each}
