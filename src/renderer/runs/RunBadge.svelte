<script lang="ts">
  import type { RunStatus } from '#shared/run/record.ts';
  import { t } from '../state/index.ts';
  import { Badge } from '../ui/index.ts';
  import { m } from './messages.ts';

  let { status }: { status: RunStatus } = $props();
  const tones = { running: 'info', succeeded: 'success', failed: 'danger', cancelled: 'neutral' } as const;
</script>

<Badge tone={tones[status]}>{t(m[status])}</Badge>
