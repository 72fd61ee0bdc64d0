<script lang="ts">
  import { runCommand, t, type Tab } from '../state/index.ts';
  import { Button } from '../ui/index.ts';
  import { m } from './messages.ts';
  import RecordList from './RecordList.svelte';

  let { tab }: { tab: Tab } = $props();
</script>

<RecordList tableId={tab.id}>
  <Button onclick={() => runCommand('publish.open', [tab.id])}>{t(m.publishCommand)}</Button>
</RecordList>
