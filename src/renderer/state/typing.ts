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
