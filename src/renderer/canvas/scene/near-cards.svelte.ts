/* eslint-disable svelte/prefer-svelte-reactivity -- the set is replaced, never changed */
import { untrack } from 'svelte';
import { overlaps } from '#shared/diagram/geometry.ts';
import { legibleFrom } from './paint.ts';
import type { SceneView } from './scene-view.svelte.ts';

const restMs = 120;
const mostCards = 80;
const mostRows = 200;
const rowsPerFrame = 60;
const none: ReadonlySet<string> = new Set();

/**
 * The cards to put in the DOM, for hovering, tooltips and screen readers. The 2D canvas draws a moving view alone,
 * and once the view rests the cards in it arrive a few to a frame.
 */
export function nearCards(view: SceneView): { readonly ids: ReadonlySet<string>; readonly resting: boolean } {
  let ids = $state.raw(none);
  let resting = $state(false);

  $effect(() => {
    void view.viewport;
    resting = false;
    const timer = setTimeout(() => (resting = true), restMs);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    if (view.viewport.zoom < legibleFrom.rows) return void (ids = none);
    if (!resting) return;
    const { visible } = view;
    const wanted = view.scene.cards
      .filter((card) => card.rows.length <= mostRows && overlaps(card, visible))
      .slice(0, mostCards);
    let frame = 0;
    function mountSome(): void {
      let budget = rowsPerFrame;
      const next = wanted.filter(({ id, rows }) => ids.has(id) || (budget > 0 && ((budget -= rows.length + 2), true)));
      if (next.length !== ids.size || budget < rowsPerFrame) ids = new Set(next.map(({ id }) => id));
      if (next.length < wanted.length) frame = requestAnimationFrame(mountSome);
    }
    untrack(mountSome);
    return () => cancelAnimationFrame(frame);
  });

  return {
    get ids() {
      return ids;
    },
    get resting() {
      return resting;
    },
  };
}
