<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import type { Version } from '#shared/model/version.ts';
  import { api, formatTime, project, runCommand, t, type Tab } from '../state/index.ts';
  import { Button, EmptyState, ErrorBox, openDialog, StateBadge, StateDot, Task } from '../ui/index.ts';
  import CompareDialog from './CompareDialog.svelte';
  import { m } from './messages.ts';
  import { restoreVersion } from './restore.ts';

  let { tab }: { tab: Tab } = $props();
  const loading = new Task();
  const tableId = $derived(tab.id);
  const tableState = $derived(project.table(tableId)?.state);

  let versions = $state.raw<Version[]>();
  const latest = $derived(versions?.[0]);

  function compare(from: number, to: number | 'draft'): void {
    void openDialog(CompareDialog, { tableId, versions: versions ?? [], from, to });
  }

  function submit(): void {
    void runCommand('versions.submit', [tableId]);
  }

  $effect(() => {
    void project.revision;
    void loading.run(() => api.versions.list({ tableId })).then((listed) => (versions = listed ?? versions));
  });
</script>

<ErrorBox error={loading.error} />
{#if latest}
  <ol aria-label={t(m.versions)}>
    {#if tableState === 'modified'}
      <li>
        <span class="mark"><StateDot state="modified" /></span>
        <h3>{t(m.draft)}</h3>
        <p class="muted">{t(m.draftDiffers(latest.number))}</p>
        <div class="actions">
          <Button size="sm" onclick={() => compare(latest.number, 'draft')}>{t(m.compare)}</Button>
          <Button size="sm" onclick={submit}>{t(m.submitCommand)}</Button>
        </div>
      </li>
    {/if}
    {#each versions as { number, remarks, author, createdAt, inProduction } (number)}
      {const state = $derived(inProduction ? 'production' : number === latest.number ? 'submitted' : undefined)}
      <li>
        <span class="mark"><StateDot state={state ?? 'draft'} /></span>
        <div class="hstack">
          <h3>{t(m.version(number))}</h3>
          {#if state}<StateBadge {state} />{/if}
        </div>
        <p>{remarks}</p>
        <p class="by faint">{author} · <time datetime={createdAt}>{formatTime(createdAt)}</time></p>
        <div class="actions">
          <Button size="sm" onclick={() => compare(number - 1, number)}>{t(m.compare)}</Button>
          {#if number !== latest.number || tableState === 'modified'}
            <Button size="sm" aria-label={t(m.restoreVersion(number))} onclick={() => restoreVersion(tableId, number)}>
              {t(m.restore)}
            </Button>
          {/if}
        </div>
      </li>
    {/each}
  </ol>
{:else if versions}
  <EmptyState icon={History} title={t(m.noVersions)} hint={t(m.noVersionsHint)}>
    <Button onclick={submit}>{t(m.submitCommand)}</Button>
  </EmptyState>
{/if}

<style>
  ol {
    padding: var(--space-3);
  }
  li {
    position: relative;
    display: grid;
    gap: 2px;
    padding: 0 0 var(--space-5) var(--space-5);
  }
  li:not(:last-child)::before {
    content: '';
    position: absolute;
    top: 19px;
    bottom: 0;
    left: 4px;
    border-left: 1px solid var(--border-strong);
  }
  .mark {
    position: absolute;
    top: 6px;
    left: 1px;
    display: flex;
  }
  p {
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  .by {
    font-size: var(--text-sm);
  }
  .actions {
    display: flex;
    gap: 6px;
    margin-top: var(--space-1);
  }
</style>
