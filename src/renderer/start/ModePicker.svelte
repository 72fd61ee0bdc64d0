<script lang="ts">
  import type { WorkspaceMode } from '#shared/model/workspace.ts';
  import { t } from '../state/index.ts';
  import { RadioCards } from '../ui/index.ts';
  import { m } from './messages.ts';

  let { value = $bindable() }: { value: WorkspaceMode } = $props();
  const options = $derived([
    { value: 'basic', label: t(m.basic), detail: t(m.basicHint) },
    { value: 'dev-prod', label: t(m['dev-prod']), detail: t(m.devProdHint) },
  ] as const);
</script>

<RadioCards label={t(m.mode)} {options} bind:value />
