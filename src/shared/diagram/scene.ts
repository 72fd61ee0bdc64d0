import type { DiagramGroup, DiagramNote } from '../model/diagram.ts';
import type { TableKind } from '../model/table.ts';
import { boundsOf, card, cardHeight, gridStep, type Box, type Size } from './geometry.ts';
import { textWidth } from './text-fit.ts';
import type { Wire } from './wire.ts';

export const fontSizes = { title: 12, row: 12, type: 11, badge: 9, group: 14, note: 12 };

export interface CardRow {
  id: string;
  name: string;
  type: string;
  badge?: string;
  hint?: string;
  /** Not a field, such as the line that counts the fields left out. */
  muted?: boolean;
  marked?: boolean;
}

/** What a card shows, wherever it is placed. */
export interface CardFace extends Size {
  id: string;
  kind: TableKind;
  title: string;
  subtitle?: string;
  rows: CardRow[];
}

export type Card = CardFace & Box;

/** A picture as plain data, which the screen, the minimap and the exports all draw. */
export interface Scene {
  cards: Card[];
  wires: Wire[];
  groups: DiagramGroup[];
  notes: DiagramNote[];
}

/** The room that a title leaves for the icon of the table's kind. */
export const titleIndent = card.padding + card.badge;
export const rowTextGap = 12;

export function cardFace(content: Omit<CardFace, keyof Size>): CardFace {
  let widest = textWidth(content.title, fontSizes.title);
  for (const { name, type } of content.rows) {
    widest = Math.max(widest, textWidth(name, fontSizes.row) + rowTextGap + textWidth(type, fontSizes.type));
  }
  const wanted = Math.ceil((titleIndent + widest + card.padding + 2) / gridStep) * gridStep;
  const width = Math.min(card.maxWidth, Math.max(card.minWidth, wanted));
  return { ...content, width, height: cardHeight(content.rows.length) };
}

/** Everything with a place of its own, from the back to the front. */
export function itemsOf({ groups, cards, notes }: Scene): (Box & { id: string })[] {
  return [...groups, ...notes, ...cards];
}

/** These items, and the wires between them. */
export function subscene({ cards, groups, notes, wires }: Scene, ids: ReadonlySet<string>): Scene {
  const chosen = ({ id }: { id: string }): boolean => ids.has(id);
  return {
    cards: cards.filter(chosen),
    groups: groups.filter(chosen),
    notes: notes.filter(chosen),
    wires: wires.filter(({ from, to }) => ids.has(from.cardId) && ids.has(to.cardId)),
  };
}

export function sceneBounds(scene: Scene): Box {
  return boundsOf([...itemsOf(scene), ...scene.wires.map((wire) => wire.bounds)]);
}
