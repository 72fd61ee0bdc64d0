import { deepEqual } from 'fast-equals';
import { hasSeen, parentKey, stampAt, type History, type Stamp } from './stamps.ts';

export const sides = ['mine', 'theirs'] as const;
export type Side = (typeof sides)[number];
export type Pair<Value> = Record<Side, Value>;

export function opposite(side: Side): Side {
  return side === 'mine' ? 'theirs' : 'mine';
}

export function bySide<Value>(make: (side: Side) => Value): Pair<Value> {
  return { mine: make('mine'), theirs: make('theirs') };
}

/** The keys at or under which one side wrote something that the other has not seen. */
export function unseenKeys(history: History, other: History): Set<string> {
  const keys = new Set<string>();
  for (const [written, stamp] of Object.entries(history.stamps)) {
    if (hasSeen(other, stamp) || written.endsWith('/formerNames')) continue;
    for (let key = written; !keys.has(key); key = parentKey(key)) keys.add(key);
  }
  return keys;
}

/** `taken` names the side whose value was kept, for each key where the two differed. */
export function mergeHistories(histories: Pair<History>, taken: Map<string, Side>): History {
  const { mine, theirs } = histories;
  const clock = { ...mine.clock };
  for (const stamp of Object.entries(theirs.clock)) if (!hasSeen(mine, stamp)) clock[stamp[0]] = stamp[1];

  const takenAt = (key: string): Side | undefined => taken.get(key) ?? (key ? takenAt(parentKey(key)) : undefined);
  function stampFor(key: string): Stamp | undefined {
    const stamps = bySide((side) => stampAt(histories[side], key));
    // Of two equal values theirs is credited: they have not seen mine, and their next edit must not clash with it.
    const onlyMine = !hasSeen(theirs, stamps.mine) && hasSeen(mine, stamps.theirs);
    return stamps[takenAt(key) ?? (onlyMine ? 'mine' : 'theirs')];
  }

  const merged: History = { ...theirs, ...mine, clock, stamps: {} };
  if (mine.aliases && theirs.aliases) merged.aliases = { ...theirs.aliases, ...mine.aliases };
  // Sorted, so that a key comes after its ancestors and is left out if it would only repeat their stamp.
  for (const key of [
    ...new Set([...Object.keys(mine.stamps), ...Object.keys(theirs.stamps), ...taken.keys()]),
  ].sort()) {
    const stamp = stampFor(key);
    if (stamp && !deepEqual(stamp, stampAt(merged, key))) merged.stamps[key] = stamp;
  }
  return merged;
}
