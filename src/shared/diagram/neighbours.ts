import type { Scene } from './scene.ts';

/** These cards, the wires that touch them, and the cards at those wires' other ends. */
export function neighbourhood({ wires }: Scene, ids: ReadonlySet<string>): Set<string> {
  const touching = wires.filter(({ id, from, to }) => ids.has(id) || ids.has(from.cardId) || ids.has(to.cardId));
  return new Set([...ids, ...touching.flatMap(({ id, from, to }) => [id, from.cardId, to.cardId])]);
}
