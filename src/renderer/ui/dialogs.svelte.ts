import { tick, type Component } from 'svelte';
import ConfirmDialog, { type Confirmation } from './ConfirmDialog.svelte';
import PromptDialog, { type Prompt } from './PromptDialog.svelte';

/** A dialog's component takes this prop, and calls it with its result, or with nothing if dismissed. */
export interface DialogProps<Result = void> {
  close: (result?: Result) => void;
}

type ResultOf<Props> = Props extends { close: (result?: infer Result) => void } ? Result : never;

interface OpenDialog {
  component: Component<DialogProps<unknown>>;
  props: DialogProps<unknown>;
}

class Dialogs {
  open = $state.raw<OpenDialog[]>([]);
}

export const dialogs = new Dialogs();

export function openDialog<Props extends DialogProps<never>>(
  component: Component<Props>,
  props: Omit<Props, 'close'>,
): Promise<ResultOf<Props> | undefined> {
  const opener = document.activeElement;
  return new Promise((resolve) => {
    /** The focus goes back before the caller goes on, so that the caller may move it. */
    async function close(result: unknown): Promise<void> {
      const wasOnTop = dialogs.open.at(-1) === dialog;
      dialogs.open = dialogs.open.filter((other) => other !== dialog);
      await tick();
      const isUnclaimed = document.activeElement === document.body;
      if (wasOnTop && isUnclaimed && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
      // `close` is often given straight to `onclick`, and an event is no answer.
      resolve(result instanceof Event ? undefined : (result as ResultOf<Props>));
    }
    const dialog = { component, props: { ...props, close } } as unknown as OpenDialog;
    dialogs.open = [...dialogs.open, dialog];
  });
}

export async function confirm(confirmation: Confirmation): Promise<boolean> {
  return (await openDialog(ConfirmDialog, confirmation)) === true;
}

/** Asks for one line of text, such as a name. */
export function askText(prompt: Prompt): Promise<string | undefined> {
  return openDialog(PromptDialog, prompt);
}
