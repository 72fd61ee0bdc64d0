import { SvelteMap } from 'svelte/reactivity';
import { api } from '../api.ts';

const values = new SvelteMap<string, unknown>();

export function restoreViewState(saved: Record<string, unknown> = {}): void {
  values.clear();
  for (const [key, value] of Object.entries(saved)) values.set(key, value);
}

/** A reactive value that is kept per project with the user's settings. Replace it; never mutate it. */
export function remembered<Value>(key: string, initial: Value): { current: Value } {
  return {
    get current() {
      return (values.get(key) ?? initial) as Value;
    },
    set current(value) {
      if (value === values.get(key)) return;
      values.set(key, value);
      // Forgetting how a window was arranged is not worth interrupting anyone.
      api.app.saveViewState({ key, value }).catch(() => {});
    },
  };
}
