<script lang="ts">
  import type { DataType } from '#shared/model/data-type.ts';
  import { formatType, parseType } from '#shared/model/type-text.ts';
  import { t } from '../../state/index.ts';
  import { completeType } from '../../table/grid/type-completion.ts';
  import { Combobox, toastError } from '../../ui/index.ts';
  import { f } from './messages.ts';

  interface Props {
    value?: DataType;
    label: string;
    /** Offers to leave the type as it is. */
    optional?: boolean;
    onchange: (type?: DataType) => unknown;
  }

  const { value, label, optional, onchange }: Props = $props();
  let text = $derived(value ? formatType(value) : '');
  const options = $derived([
    ...(optional ? [{ value: '', label: t(f.unchanged) }] : []),
    ...completeType('').map((type) => ({ value: type, label: type })),
  ]);

  function choose(words: string): void {
    try {
      onchange(words ? parseType(words) : undefined);
    } catch (error) {
      text = value ? formatType(value) : '';
      toastError(error);
    }
  }
</script>

<Combobox mono {label} {options} bind:value={text} custom={String} onchange={choose} />
