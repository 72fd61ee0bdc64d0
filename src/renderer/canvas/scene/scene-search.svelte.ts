/* eslint-disable svelte/prefer-svelte-reactivity -- the set is derived, never changed */
import type { Card } from '#shared/diagram/scene.ts';
import { matcher } from '../../ui/matching.ts';
import type { SceneView } from './scene-view.svelte.ts';

/** Finds cards by what they show and by `moreWords`, and steps through them. */
export class SceneSearch {
  readonly #view: SceneView;
  readonly #moreWords: (card: Card) => string[];
  query = $state('');
  input = $state<HTMLInputElement>();

  constructor(view: SceneView, moreWords: (card: Card) => string[] = ({ rows }) => rows.map(({ name }) => name)) {
    this.#view = view;
    this.#moreWords = moreWords;
  }

  /** The exact name first, then other tables by name, then those with a matching column. */
  readonly matches: string[] = $derived.by(() => {
    const query = this.query.trim().toLowerCase();
    if (!query) return [];
    const matches = matcher(query);
    const {
      exact = [],
      named = [],
      inside = [],
    } = Object.groupBy(this.#view.scene.cards, (card) => {
      if (card.title.toLowerCase() === query) return 'exact';
      if (matches(`${card.title} ${card.subtitle ?? ''}`)) return 'named';
      return this.#moreWords(card).some(matches) ? 'inside' : 'none';
    });
    return [...exact, ...named, ...inside].map(({ id }) => id);
  });

  readonly emphasis: ReadonlySet<string> | undefined = $derived(this.query.trim() ? new Set(this.matches) : undefined);

  get position(): number {
    return this.matches.findIndex((id) => this.#view.selection.has(id));
  }

  step(by: number): void {
    const id = this.matches.at((this.position < 0 ? Math.min(by, 0) : this.position + by) % this.matches.length);
    if (id !== undefined) this.#view.goTo(id);
  }

  open(): void {
    this.input?.focus();
    this.input?.select();
  }

  close(): void {
    this.query = '';
    this.#view.focus();
  }
}
