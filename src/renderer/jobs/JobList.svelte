<script lang="ts">
  import FileInput from '@lucide/svelte/icons/file-input';
  import Plus from '@lucide/svelte/icons/plus';
  import Route from '@lucide/svelte/icons/route';
  import Shuffle from '@lucide/svelte/icons/shuffle';
  import LibraryRow from '../library/LibraryRow.svelte';
  import { t, tabs } from '../state/index.ts';
  import { IconButton, Spinner } from '../ui/index.ts';
  import { createJob, importKettle, jobsOfKind, libraryItems, openJob } from './library.ts';
  import { m } from './messages.ts';
  import { runningIds } from './run/shown.ts';

  const groups = [
    { kind: 'job', title: m.jobs, create: m.newJob, hint: m.noJobs, icon: Route },
    {
      kind: 'transformation',
      title: m.transformations,
      create: m.newTransformation,
      hint: m.noTransformations,
      icon: Shuffle,
    },
  ] as const;
</script>

<div class="lists">
  {#each groups as group (group.kind)}
    {const jobs = $derived(jobsOfKind(group.kind))}
    <div class="section-heading">
      <h2 class="grow">{t(group.title)}</h2>
      {#if group.kind === 'job'}<IconButton icon={FileInput} label={t(m.importKettle)} onclick={importKettle} />{/if}
      <IconButton icon={Plus} label={t(group.create)} onclick={() => createJob(group.kind)} />
    </div>
    <ul aria-label={t(group.title)}>
      {#each jobs as job (job.id)}
        <LibraryRow
          icon={group.icon}
          name={job.name}
          current={tabs.active?.id === job.id}
          menu={() => libraryItems(job)}
          onopen={() => openJob(job.id)}
        >
          {#if runningIds.has(job.id)}<Spinner />{/if}
        </LibraryRow>
      {/each}
    </ul>
    {#if jobs.length === 0}<p class="faint">{t(group.hint)}</p>{/if}
  {/each}
</div>

<style>
  .lists {
    overflow: auto;
  }
  p {
    padding: 0 var(--space-2) var(--space-2);
    font-size: var(--text-sm);
  }
</style>
