<script lang="ts">
  import type { WorkspaceMode } from '#shared/model/workspace.ts';
  import { api, desktop, t } from '../state/index.ts';
  import { session } from '../state/session.svelte.ts';
  import { Button, Dialog, Field, TextInput, type DialogProps } from '../ui/index.ts';
  import { m } from './messages.ts';
  import ModePicker from './ModePicker.svelte';

  let { description, close }: { description?: string } & DialogProps<boolean> = $props();
  let path = $state('');
  let mode = $state<WorkspaceMode>('basic');

  async function browse(): Promise<void> {
    path = (await desktop?.chooseProjectFile('create')) ?? path;
  }

  async function create(): Promise<void> {
    close(await session.switchProject(() => api.app.createProject({ path: path.trim(), mode })));
  }
</script>

<Dialog
  title={t(m.newProject)}
  {description}
  width={520}
  submitLabel={t(m.create)}
  canSubmit={path.trim() !== ''}
  onsubmit={create}
  onclose={close}
>
  <Field label={t(m.nameOrPath)} hint={t(m.keptIn(session.projectsFolder))}>
    <div class="hstack">
      <TextInput bind:value={path} />
      {#if desktop}<Button onclick={browse}>{t(m.browse)}</Button>{/if}
    </div>
  </Field>
  <ModePicker bind:value={mode} />
</Dialog>
