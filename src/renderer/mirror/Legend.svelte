<script lang="ts">
  import { t } from '../state/index.ts';
  import { linkLooks } from './looks.ts';
  import { m } from './messages.ts';

  const entries = [
    { ...linkLooks.exact, meaning: m.exactMeaning },
    { ...linkLooks.cast, meaning: m.castMeaning },
    { ...linkLooks.lossy, meaning: m.lossyMeaning },
    { ...linkLooks.expression, meaning: m.expressionMeaning },
  ];
</script>

<ul aria-label={t(m.legend)}>
  {#each entries as { label, color, dashed, meaning } (label)}
    <li data-tooltip={t(meaning)}>
      <svg width="20" height="4" aria-hidden="true">
        <path d="M0 2h20" stroke={color} stroke-width="1.5" stroke-dasharray={dashed ? '5 2.5' : undefined} />
      </svg>
      {t(label)}
    </li>
  {/each}
</ul>

<style>
  ul,
  li {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  ul {
    gap: var(--space-3);
    height: 32px;
    padding: 0 var(--space-3);
    color: var(--text-muted);
    white-space: nowrap;
  }

  /* It would cover the zoom controls. */
  @container stage (width < 520px) {
    ul {
      display: none;
    }
  }
</style>
