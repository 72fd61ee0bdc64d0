<!-- @component In a job, the switch of a hop's kind. In a transformation, how many fields flow along it. -->
<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import type { Hop } from '#shared/job/job.ts';
  import { t } from '../../state/index.ts';
  import { showContextMenu } from '../../ui/index.ts';
  import type { JobEditor } from '../editor.svelte.ts';
  import { hopLooks } from '../looks.ts';
  import { hopMenu } from '../menus.ts';
  import { hopNames, m } from '../messages.ts';

  const { editor, hop }: { editor: JobEditor; hop: Hop } = $props();
  const namesShown = 12;

  const isSwitch = $derived(editor.job.kind === 'job');
  const look = $derived(hopLooks[hop.disabled ? 'always' : hop.when]);
  const fields = $derived(editor.analysis.outputs.get(hop.from));
  const flowing = $derived(fields ? m.fieldCount(fields.length) : m.fieldsUnknown);
  const kind = $derived(t(hop.disabled ? m.disabled : isSwitch ? hopNames[hop.when] : flowing));
  const names = $derived(fields?.slice(0, namesShown + 1).map(({ name }, index) => (index < namesShown ? name : '…')));
  const nameOf = (id: string): string => editor.nodes.get(id)?.name ?? '';
</script>

<button
  type="button"
  style:--color={look.color}
  aria-label={t(m.hop(nameOf(hop.from), nameOf(hop.to), kind))}
  data-tooltip={isSwitch ? t(m.clickToSwitch(kind)) : (names?.join(', ') ?? kind)}
  onfocus={() => (editor.selection = [hop.id])}
  onclick={() => isSwitch && editor.switchHop(hop)}
  oncontextmenu={(event) => showContextMenu(event, hopMenu(editor, hop))}
>
  {#if hop.disabled}<Pause size={11} />{:else if isSwitch}<look.icon size={12} />{:else}{fields?.length ?? '?'}{/if}
</button>

<style>
  button {
    display: grid;
    place-items: center;
    min-width: 20px;
    height: 20px;
    padding: 0 2px;
    border: 1.5px solid var(--color);
    border-radius: 10px;
    background: var(--canvas-surface);
    color: var(--canvas-muted);
    font-size: 10px;
    font-weight: 600;
    cursor: pointer;
  }
  button:hover {
    scale: 1.15;
  }
  button :global(.lucide) {
    color: var(--color);
    stroke-width: 3;
  }
</style>
