/* eslint-disable svelte/prefer-svelte-reactivity -- one counter stands in for a signal per item */
import { deepEqual } from 'fast-equals';
import type { Id } from '#shared/model/id.ts';
import { compareNames } from '../ui/matching.ts';

interface Named {
  id: Id;
  name: string;
}

/** Fields that change while a table is edited, and never move it in a list. */
const passingFields = { columnCount: 0, state: '' };

/** One collection's summaries, by id and by name. */
export class SummaryList<Item extends Named> {
  #items = new Map<Id, Item>();
  #sorted: Item[] = [];
  #version = $state(0);
  #outlineVersion = $state(0);

  /** Sorted by name. Its items' `state` and `columnCount` may be old, since changes to those do not rebuild it. */
  readonly outline: readonly Item[] = $derived.by(() => {
    void this.#outlineVersion;
    return this.#sorted;
  });

  readonly all: readonly Item[] = $derived.by(() => {
    void this.#version;
    return this.outline.map(({ id }) => this.#items.get(id) as Item);
  });

  get(id: Id): Item | undefined {
    void this.#version;
    return this.#items.get(id);
  }

  reset(items: Item[]): void {
    this.#items = new Map(items.map((item) => [item.id, item]));
    this.#version++;
    this.#sort();
  }

  apply(changes: { id: Id; summary?: Item }[]): void {
    let [changed, moved] = [false, false];
    for (const { id, summary } of changes) {
      const old = this.#items.get(id);
      if (deepEqual(old, summary)) continue;
      moved ||= !deepEqual({ ...old, ...passingFields }, { ...summary, ...passingFields });
      if (summary) this.#items.set(id, summary);
      else this.#items.delete(id);
      changed = true;
    }
    // Each write to a signal visits all that depends on it.
    if (changed) this.#version++;
    if (moved) this.#sort();
  }

  #sort(): void {
    // Starting from the last order makes the sort linear after a small change.
    const ids = new Set([...this.#sorted.map(({ id }) => id), ...this.#items.keys()]);
    const items = [...ids].map((id) => this.#items.get(id)).filter((item) => item !== undefined);
    this.#sorted = items.sort((one, other) => compareNames(one.name, other.name));
    this.#outlineVersion++;
  }
}
