import { getContext, setContext } from 'svelte';

interface ControlAttributes {
  id?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: true;
}

const key = Symbol('field');

export function provideField(attributes: () => ControlAttributes): void {
  setContext(key, attributes);
}

/** What ties a control to the `Field` around it. A control with a label of its own is not tied. */
export function useField(): (ownLabel?: string | null) => ControlAttributes & { 'aria-label'?: string } {
  const attributes = getContext<(() => ControlAttributes) | undefined>(key);
  return (ownLabel) => (ownLabel ? { 'aria-label': ownLabel } : (attributes?.() ?? {}));
}
