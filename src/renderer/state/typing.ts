interface Typing {
  control: HTMLElement;
  before: string;
  /** If the control holds anything else, the app has replaced what was typed. */
  after?: string;
  undone?: boolean;
}

/** What has been typed in the focused control since it last saved. */
let typing: Typing | undefined;

const textOf = (control: HTMLElement): string => ('value' in control ? String(control.value) : control.textContent);

function isTypingIn(control: HTMLElement): boolean {
  return typing?.control === control && typing.after === textOf(control);
}

export function currentTyping(): Typing | undefined {
  const control = document.activeElement;
  return isTextControl(control) && isTypingIn(control) ? typing : undefined;
}

export function forgetTyping(): void {
  typing = undefined;
}

export function watchTyping(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };

  function begin({ target }: Event): void {
    if (isTextControl(target) && !isTypingIn(target)) typing = { control: target, before: textOf(target) };
  }

  function note(event: Event): void {
    const undone = (event as InputEvent).inputType?.startsWith('history');
    if (typing) typing = { ...typing, after: textOf(typing.control), undone };
  }

  addEventListener('beforeinput', begin, options);
  addEventListener('input', note, options);
  addEventListener('focusout', forgetTyping, options);
  addEventListener(
    'keydown',
    ({ key, isComposing }) => !isComposing && ['Enter', 'Tab', 'Escape'].includes(key) && forgetTyping(),
    options,
  );
  return () => listening.abort();
}

/** Controls save their text when they lose the focus, so this saves whatever is being typed. */
export function commitTyping(): void {
  const control = document.activeElement;
  if (!isTextControl(control)) return;
  control.blur();
  control.focus({ preventScroll: true });
}

export function isTextControl(element: EventTarget | null): element is HTMLElement {
  return (
    element instanceof HTMLElement &&
    (element.isContentEditable || element.matches('textarea, input:not([type=checkbox], [type=radio])'))
  );
}
