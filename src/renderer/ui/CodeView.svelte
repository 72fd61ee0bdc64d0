<script lang="ts">
  import type { DialectId } from '#shared/dialects/ids.ts';
  import CopyButton from './CopyButton.svelte';
  import SqlEditor from './SqlEditor.svelte';

  interface Props {
    code: string;
    label: string;
    dialect?: DialectId;
    height?: number;
    lineNumbers?: boolean;
  }

  let { code, ...rest }: Props = $props();
</script>

<div style:flex={rest.height && 'none'}>
  <SqlEditor value={code} readonly {...rest} />
  <span><CopyButton text={code} /></span>
</div>

<style>
  div {
    position: relative;
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  span {
    position: absolute;
    top: var(--space-1);
    right: var(--space-3);
    display: flex;
    border-radius: var(--radius);
    background: var(--bg);
  }
</style>
