import type { Attachment } from 'svelte/attachments';

/** Reports typed text once: on leaving the control or, in a single line, on Enter. Escape takes the typing back. */
export function commitOnLeave(commit: (value: string) => unknown): Attachment<HTMLInputElement | HTMLTextAreaElement> {
  return (control) => {
    let before: string | undefined;
    const listening = new AbortController();
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => (control as HTMLElement).addEventListener(type, listener, listening);

    function finish(): void {
      const changed = before !== undefined && before !== control.value;
      before = undefined;
      if (changed) commit(control.value);
    }

    on('beforeinput', () => (before ??= control.value));
    on('blur', finish);
    on('change', finish);
    on('keydown', (event) => {
      if (event.isComposing || before === undefined || control instanceof HTMLTextAreaElement) return;
      if (event.key === 'Enter') finish();
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      control.value = before;
      before = undefined;
      control.dispatchEvent(new Event('input', { bubbles: true }));
    });
    return () => listening.abort();
  };
}
