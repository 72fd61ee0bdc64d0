import type { DiagramGroup, DiagramNote } from '../model/diagram.ts';
import { card as metrics, rowMiddle, type Box } from './geometry.ts';
import type { Palette, Pen } from './pen.ts';
import { fontSizes, rowTextGap, titleIndent, type Card, type CardRow, type Scene } from './scene.ts';
import { textWidth, truncate, wrap } from './text-fit.ts';
import { markPath, wirePath, type Wire } from './wire.ts';

const tint = { header: 0.1, group: 0.06, note: 0.16, marked: 0.16 };
export const groupTitleHeight = 32;
export const noteLineHeight = 18;

const fittedRows = new WeakMap<CardRow, { name: string; type: string }>();

/** A long type gives way to the name, down to a third of the row. */
function fitRow(row: CardRow, cardWidth: number): { name: string; type: string } {
  let fitted = fittedRows.get(row);
  if (!fitted) {
    const room = cardWidth - titleIndent - metrics.padding - rowTextGap;
    const type = truncate(row.type, Math.max(room / 3, room - textWidth(row.name, fontSizes.row)), fontSizes.type);
    fitted = { name: truncate(row.name, room - textWidth(type, fontSizes.type), fontSizes.row), type };
    fittedRows.set(row, fitted);
  }
  return fitted;
}

export function drawHeader(pen: Pen, card: Card, palette: Palette): void {
  const { x, y, width, title, subtitle } = card;
  const colour = palette.kinds[card.kind];
  const room = width - titleIndent - metrics.padding;
  pen.fill({ x, y, width, height: metrics.header }, colour, tint.header);
  pen.fill({ x: x + metrics.padding + 2, y: y + metrics.header / 2 - 5, width: 10, height: 10 }, colour, 1, 2);
  const titleStyle = { colour: palette.text, size: fontSizes.title, font: palette.fonts.mono, bold: true };
  pen.text(truncate(title, room, fontSizes.title), x + titleIndent, y + (subtitle ? 12 : 18), titleStyle);
  if (!subtitle) return;
  const subtitleStyle = { colour: palette.muted, size: fontSizes.type, font: palette.fonts.sans };
  pen.text(truncate(subtitle, room, fontSizes.type), x + titleIndent, y + 26, subtitleStyle);
}

/** One pass for each style, since changing the font costs a canvas more than drawing a word. */
export function drawRows(pen: Pen, card: Card, palette: Palette, first = 0, end = card.rows.length): void {
  const font = palette.fonts.mono;
  const rows = card.rows
    .slice(first, end)
    .map((row, index) => ({ row, y: card.y + rowMiddle(first + index), ...fitRow(row, card.width) }));
  const badgeStyle = { colour: palette.kinds[card.kind], size: fontSizes.badge, font, bold: true };
  const typeStyle = { colour: palette.muted, size: fontSizes.type, font, alignEnd: true };
  const band = (y: number): Box => ({ x: card.x, y: y - metrics.row / 2, width: card.width, height: metrics.row });
  for (const { row, y } of rows) if (row.marked) pen.fill(band(y), palette.accent, tint.marked);
  for (const { row, y } of rows) if (row.badge) pen.text(row.badge, card.x + metrics.padding, y, badgeStyle);
  for (const { row, y, name } of rows) {
    pen.text(name, card.x + titleIndent, y, {
      colour: row.muted ? palette.muted : palette.text,
      size: fontSizes.row,
      font,
    });
  }
  for (const { y, type } of rows) pen.text(type, card.x + card.width - metrics.padding, y, typeStyle);
}

export function drawMarks(pen: Pen, wire: Wire, colour: string, palette: Palette): void {
  for (const end of [wire.from, wire.to]) {
    const fill = end.mark === 'arrow' ? colour : palette.background;
    if (end.mark !== 'none') pen.path(markPath(end), { colour, width: 1, fill });
  }
}

export function drawGroup(pen: Pen, group: DiagramGroup, palette: Palette, size = fontSizes.group): void {
  const colour = palette.groups[group.colour];
  pen.fill(group, colour, tint.group, metrics.radius);
  pen.outline(group, colour, metrics.radius);
  const name = truncate(group.name, group.width - 2 * metrics.padding, size);
  const style = { colour: palette.text, size, font: palette.fonts.sans, bold: true };
  pen.text(name, group.x + metrics.padding, group.y + Math.max(groupTitleHeight, size * 1.3) / 2, style);
}

export function drawNote(pen: Pen, note: DiagramNote, palette: Palette): void {
  const { padding, radius } = metrics;
  pen.fill(note, palette.surface, 1, radius);
  pen.fill(note, palette.groups.amber, tint.note, radius);
  const maxLines = Math.max(1, Math.floor((note.height - 2 * padding) / noteLineHeight));
  const style = { colour: palette.text, size: fontSizes.note, font: palette.fonts.sans };
  wrap(note.text, note.width - 2 * padding, fontSizes.note, maxLines).forEach((line, index) =>
    pen.text(line, note.x + padding, note.y + padding + (index + 0.5) * noteLineHeight, style),
  );
}

/** The whole scene in full detail. */
export function drawScene(pen: Pen, scene: Scene, palette: Palette): void {
  for (const group of scene.groups) drawGroup(pen, group, palette);
  for (const note of scene.notes) drawNote(pen, note, palette);
  for (const wire of scene.wires) {
    pen.path(wirePath(wire), { colour: palette.wire, width: 1, dashed: wire.dashed });
    drawMarks(pen, wire, palette.wire, palette);
  }
  for (const card of scene.cards) {
    pen.fill(card, palette.surface, 1, metrics.radius);
    drawHeader(pen, card, palette);
    drawRows(pen, card, palette);
    pen.outline(card, palette.border, metrics.radius);
  }
}
