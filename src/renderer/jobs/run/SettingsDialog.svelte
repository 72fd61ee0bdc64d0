<script lang="ts" module>
  import { allPlaces } from '../../connections/places.ts';

  export function hasEnvironments(): boolean {
    return allPlaces().some(({ environment }) => environment === 'dev');
  }
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import type { RunSettings } from '#shared/api/runs.ts';
  import { jobParameters } from '#shared/job/analyse.ts';
  import type { Job } from '#shared/job/job.ts';
  import { environments } from '#shared/model/connection.ts';
  import type { Text } from '#shared/text.ts';
  import { m as connectionWords } from '../../connections/messages.ts';
  import { project, t } from '../../state/index.ts';
  import { Dialog, Field, Segmented, TextInput, type DialogProps } from '../../ui/index.ts';
  import { m } from '../messages.ts';
  import { findJob } from '../model.ts';

  const { job, action, last, close }: DialogProps<RunSettings> & { job: Job; action: Text; last: RunSettings } =
    $props();

  const usual = project.workspaces.some(({ mode }) => mode === 'dev-prod') ? 'dev' : 'prod';
  let environment = $state(untrack(() => last.environment) ?? usual);
  const rows = $state(
    untrack(() =>
      [...jobParameters(job, { findJob })].map(([name, preset]) => ({
        name,
        preset,
        value: last.parameters[name] ?? preset,
      })),
    ),
  );

  function submit(): void {
    const given = rows.filter(({ value, preset }) => value !== preset).map(({ name, value = '' }) => [name, value]);
    close({ parameters: Object.fromEntries(given), environment: hasEnvironments() ? environment : undefined });
  }
</script>

<Dialog
  title={t(m.actOn(action, job.name))}
  submitLabel={t(action)}
  canSubmit={rows.every(({ value }) => value !== undefined)}
  onsubmit={submit}
  onclose={close}
>
  {#each rows as row (row.name)}
    <Field label={row.name}>
      <TextInput
        mono
        placeholder={row.preset === undefined ? t(m.noDefault) : ''}
        bind:value={() => row.value ?? '', (value) => (row.value = value)}
      />
    </Field>
  {/each}
  {#if hasEnvironments()}
    <div class="hstack">
      <span class="caption">{t(m.environment)}</span>
      <Segmented
        label={t(m.environment)}
        bind:value={environment}
        options={environments.map((value) => ({ value, label: t(connectionWords[value]) }))}
      />
    </div>
  {/if}
</Dialog>
