import type { Id } from '#shared/model/id.ts';
import { project } from './project.svelte.ts';
import { tabs } from './tabs.svelte.ts';

/** The tables that commands act on: those picked last, in the explorer or on a canvas, or else the open one. */
class Selection {
  #picked = $state.raw<readonly Id[]>();

  get tableIds(): Id[] {
    const ids = this.#picked ?? (tabs.activeTableId ? [tabs.activeTableId] : []);
    return ids.filter((id) => project.table(id));
  }

  pick(tableIds: readonly Id[]): void {
    this.#picked = tableIds;
  }

  followTab(): void {
    this.#picked = undefined;
  }
}

export const selection = new Selection();
