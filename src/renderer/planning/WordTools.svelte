<script lang="ts">
  import { spell } from '#shared/planning/naming.ts';
  import { t } from '../state/index.ts';
  import { TextInput } from '../ui/index.ts';
  import { m } from './messages.ts';
  import { plan } from './plan.svelte.ts';

  let words = $state('');
  const { name, unknown } = $derived(spell(words, plan.definitions));
</script>

<div class="toolbar">
  <div class="words"><TextInput label={t(m.tryWords)} placeholder={t(m.tryWords)} bind:value={words} /></div>
  <output class="mono truncate">{name}</output>
  {#if unknown.length > 0}<span class="faint truncate">{t(m.unknownWords(unknown))}</span>{/if}
</div>

<style>
  .toolbar {
    gap: var(--space-3);
    height: 44px;
    padding-left: var(--space-2);
  }
  .words {
    flex: 0 0 260px;
  }
</style>
