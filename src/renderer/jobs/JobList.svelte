<script lang="ts">
  import FileInput from '@lucide/svelte/icons/file-input';
  import Plus from '@lucide/svelte/icons/plus';
  import Route from '@lucide/svelte/icons/route';
  import Shuffle from '@lucide/svelte/icons/shuffle';
  import type { JobSummary } from '#shared/job/job.ts';
  import { t, tabs } from '../state/index.ts';
  import { IconButton, showContextMenu, Spinner } from '../ui/index.ts';
  import { createJob, deleteJob, importKettle, jobsOfKind, libraryItems, openJob, renameJob } from './library.ts';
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

  let lists: HTMLElement;

  function press(event: KeyboardEvent, job: JobSummary): void {
    const rows = [...lists.querySelectorAll<HTMLElement>('li button')];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) rows[rows.indexOf(event.target as HTMLElement) + step]?.focus();
    else if (event.key === 'F2') void renameJob(job);
    else if (event.key === 'Delete') void deleteJob(job);
    else return;
    event.preventDefault();
  }
</script>

<div class="lists" bind:this={lists}>
  {#each groups as group (group.kind)}
    {const jobs = $derived(jobsOfKind(group.kind))}
    <div class="section-heading">
      <h2 class="grow">{t(group.title)}</h2>
      {#if group.kind === 'job'}<IconButton icon={FileInput} label={t(m.importKettle)} onclick={importKettle} />{/if}
      <IconButton icon={Plus} label={t(group.create)} onclick={() => createJob(group.kind)} />
    </div>
    <ul aria-label={t(group.title)}>
      {#each jobs as job (job.id)}
        <li class={{ current: tabs.active?.id === job.id }}>
          <button
            type="button"
            class="hstack"
            aria-current={tabs.active?.id === job.id}
            onclick={() => openJob(job.id)}
            oncontextmenu={(event) => showContextMenu(event, libraryItems(job))}
            onkeydown={(event) => press(event, job)}
          >
            <group.icon color="var(--text-muted)" />
            <span class="grow truncate">{job.name}</span>
            {#if runningIds.has(job.id)}<Spinner />{/if}
          </button>
        </li>
      {/each}
    </ul>
    {#if jobs.length === 0}<p class="faint">{t(group.hint)}</p>{/if}
  {/each}
</div>

<style>
  .lists {
    overflow: auto;
  }
  ul {
    padding: 0 var(--space-2) 0 0;
  }
  li {
    display: grid;
    border-radius: var(--radius);
  }
  li:hover {
    background: var(--bg-hover);
  }
  li.current {
    background: var(--bg-selected);
  }
  li button,
  p {
    min-height: var(--control-height);
    padding: 0 var(--space-2);
  }
  p {
    font-size: var(--text-sm);
  }
</style>
