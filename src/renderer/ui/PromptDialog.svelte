<script lang="ts" module>
  export interface Prompt {
    title: string;
    label: string;
    submitLabel: string;
    value?: string;
    hint?: string;
    mono?: boolean;
    /** Says what is wrong with the text, if anything. */
    validate?: (value: string) => string | undefined;
    /** Runs before the dialog closes. If it throws, the dialog shows why and stays open. */
    apply?: (value: string) => Promise<unknown>;
  }
</script>

<script lang="ts">
  import Dialog from './Dialog.svelte';
  import Field from './Field.svelte';
  import TextInput from './TextInput.svelte';

  let {
    title,
    label,
    submitLabel,
    value = '',
    hint,
    mono,
    validate,
    apply,
    close,
  }: Prompt & { close: (value?: string) => void } = $props();
  const text = $derived(value.trim());
  const error = $derived(text ? validate?.(text) : undefined);

  async function submit(): Promise<void> {
    await apply?.(text);
    close(text);
  }
</script>

<Dialog {title} width={440} {submitLabel} canSubmit={text !== '' && !error} onsubmit={submit} onclose={close}>
  <Field {label} {hint} {error}><TextInput bind:value {mono} /></Field>
</Dialog>
