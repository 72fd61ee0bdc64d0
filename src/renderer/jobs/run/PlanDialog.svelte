<script lang="ts">
  import { onMount } from 'svelte';
  import type { OutputPlan } from '#shared/api/jobs.ts';
  import type { RunSettings } from '#shared/api/runs.ts';
  import type { Job } from '#shared/job/job.ts';
  import { api, t } from '../../state/index.ts';
  import {
    Badge,
    CodeView,
    Dialog,
    ErrorBox,
    FindingList,
    ProgressBar,
    Task,
    type DialogProps,
  } from '../../ui/index.ts';
  import { m, pathHints, pathNames } from '../messages.ts';

  const { job, settings, close }: DialogProps & { job: Job; settings: RunSettings } = $props();
  const task = new Task();
  let plans = $state.raw<OutputPlan[]>();

  onMount(() => {
    void task.run(async ({ signal }) => (plans = await api.jobs.plan({ ...settings, job }, { signal })));
    return task.cancel;
  });
</script>

<Dialog title={t(m.check)} description={job.name} width={720} onclose={close}>
  {#if task.running}<ProgressBar />{/if}
  <ErrorBox error={task.error} />
  {#each plans ?? [] as { stepId, path, findings, sql } (stepId)}
    <div class="hstack">
      <h3 class="truncate">{job.nodes.find(({ id }) => id === stepId)?.name}</h3>
      <Badge tone={path === 'engine' ? 'success' : 'info'}>{t(pathNames[path])}</Badge>
      <span class="muted">{t(pathHints[path])}</span>
    </div>
    {#if findings.length > 0}<FindingList {findings} />{:else}<p class="muted">{t(m.noProblems)}</p>{/if}
    {#if sql}<CodeView code={sql} label="SQL" height={140} />{/if}
  {/each}
  {#if plans?.length === 0}<p class="muted">{t(m.noOutputs)}</p>{/if}
</Dialog>
