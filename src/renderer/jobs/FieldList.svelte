<script lang="ts">
  import type { Field } from '#shared/copy/fields.ts';
  import { formatType } from '#shared/model/type-text.ts';
  import { t } from '../state/index.ts';
  import { m } from './messages.ts';

  const { fields }: { fields: Field[] } = $props();
</script>

<ul class="mono" aria-label={t(m.fieldsOut)}>
  {#each fields as { name, type, comment }, index (index)}
    <li class="hstack" title={comment}>
      <span class="grow truncate">{name}</span>
      <span class="truncate faint">{formatType(type)}</span>
    </li>
  {/each}
</ul>

<style>
  ul {
    columns: 220px;
    column-gap: var(--space-6);
    padding: 0;
  }
  li {
    height: 22px;
    break-inside: avoid;
  }
  .faint {
    max-width: 55%;
  }
</style>
