<script lang="ts">
  import { t } from '../state/index.ts';
  import { Dialog, type DialogProps } from '../ui/index.ts';
  import { m } from './messages.ts';
  import RecordList from './RecordList.svelte';

  let { close }: DialogProps = $props();
</script>

<Dialog title={t(m.history)} width={560} height={560} flush onclose={close}><RecordList /></Dialog>
