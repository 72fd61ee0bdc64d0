<script lang="ts">
  import { connectionNamed, dialectOf } from '#shared/job/tables.ts';
  import { project } from '../../state/index.ts';
  import { SqlEditor } from '../../ui/index.ts';

  interface Props {
    value: string;
    label: string;
    connection: string;
    onchange: (sql: string) => unknown;
    onrun?: () => unknown;
  }

  const { connection, ...rest }: Props = $props();
  const known = $derived(connectionNamed(project.connections, connection));
  const schema = $derived(Object.fromEntries(project.lists.table.outline.map(({ name }) => [name, []])));
</script>

<div><SqlEditor {...rest} {schema} dialect={known && dialectOf(known).id} height={180} /></div>
