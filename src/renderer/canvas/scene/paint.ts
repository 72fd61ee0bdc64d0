import type { Viewport } from '@xyflow/svelte';
import { drawGroup, drawHeader, drawMarks, drawNote, drawRows } from '#shared/diagram/draw.ts';
import { card as metrics, inflate, overlaps, rowMiddle, type Box, type Size } from '#shared/diagram/geometry.ts';
import { cornerSize } from '#shared/diagram/hit-test.ts';
import type { Palette, Pen } from '#shared/diagram/pen.ts';
import { fontSizes, titleIndent, type Card, type Scene } from '#shared/diagram/scene.ts';
import { wrap } from '#shared/diagram/text-fit.ts';
import type { Wire } from '#shared/diagram/wire.ts';
import { canvasPen, dashes } from '../canvas-pen.ts';
import { visibleBox } from '../viewport.ts';

export interface Picture extends Size {
  scene: Scene;
  viewport: Viewport;
  palette: Palette;
  selection: ReadonlySet<string>;
  /** If given, every card and wire that is not in it fades. */
  emphasis?: ReadonlySet<string>;
  /** Cards that are in the DOM, which covers them. */
  mounted: ReadonlySet<string>;
}

/** The zoom from which each kind of detail can be made out, and is drawn. */
export const legibleFrom = { rows: 0.42, marks: 0.3, titles: 0.16, curves: 0.1 };
export const fadedOpacity = 0.25;
const farTitlePixels = 10;

function strokeWires(context: CanvasRenderingContext2D, wires: Wire[], zoom: number): void {
  for (const { from, to, curves, dashed } of wires) {
    // A path for each wire: a rasterizer takes far longer over one path that crosses itself.
    context.beginPath();
    context.moveTo(from.x, from.y);
    for (const [start, first, second, end] of zoom >= legibleFrom.curves ? curves : []) {
      context.lineTo(start.x, start.y);
      context.bezierCurveTo(first.x, first.y, second.x, second.y, end.x, end.y);
    }
    context.lineTo(to.x, to.y);
    const dashing = dashed && zoom >= legibleFrom.marks;
    if (dashing) context.setLineDash(dashes);
    context.stroke();
    if (dashing) context.setLineDash([]);
  }
}

function paintWires(context: CanvasRenderingContext2D, pen: Pen, picture: Picture, view: Box): void {
  const { scene, palette, selection, emphasis } = picture;
  const { zoom } = picture.viewport;
  const visible = scene.wires.filter((wire) => overlaps(wire.bounds, view));
  const {
    faded = [],
    plain = [],
    touched = [],
    selected = [],
  } = Object.groupBy(visible, ({ id, from, to }) => {
    if (selection.has(id)) return 'selected';
    if (emphasis) return emphasis.has(id) ? 'touched' : 'faded';
    return selection.has(from.cardId) || selection.has(to.cardId) ? 'touched' : 'plain';
  });
  // Lines of at most one device pixel take the rasterizer's fast route.
  const hairline = 0.99 / context.getTransform().a;
  const crowding = Math.min(1, Math.max(0.2, 200 / scene.wires.length, zoom * 1.5));
  const passes = [
    { wires: faded, colour: palette.wire, opacity: fadedOpacity * crowding, width: hairline },
    { wires: plain, colour: palette.wire, opacity: crowding, width: hairline },
    {
      wires: touched,
      colour: palette.accent,
      opacity: 1,
      width: (emphasis ?? selection).size < 40 ? 1.5 / zoom : hairline,
    },
    { wires: selected, colour: palette.accent, opacity: 1, width: 2.5 / zoom },
  ];
  for (const { wires, colour, opacity, width } of passes) {
    Object.assign(context, { globalAlpha: opacity, strokeStyle: colour, lineWidth: width });
    strokeWires(context, wires, zoom);
    if (zoom < legibleFrom.marks) continue;
    context.globalAlpha = wires === faded ? fadedOpacity : 1;
    for (const wire of wires) {
      const inView = [wire.from, wire.to].some(({ x, y }) =>
        overlaps({ x: x - 20, y: y - 6, width: 40, height: 12 }, view),
      );
      if (inView) drawMarks(pen, wire, colour, palette);
    }
  }
  context.globalAlpha = 1;
}

function paintNearCard(pen: Pen, card: Card, palette: Palette, view: Box): void {
  const rowAt = (y: number): number => Math.max(0, Math.floor((y - card.y - metrics.header) / metrics.row));
  pen.fill(card, palette.surface, 1, metrics.radius);
  drawHeader(pen, card, palette);
  drawRows(pen, card, palette, rowAt(view.y), rowAt(view.y + view.height) + 1);
  pen.outline(card, palette.border, metrics.radius);
}

/** A title that keeps its size on screen, over a bar for each row. */
function paintMiddleCard(pen: Pen, card: Card, palette: Palette, zoom: number): void {
  const { x, y, width, height } = card;
  const [pixel, size] = [1 / zoom, farTitlePixels / zoom];
  const lineHeight = 1.15 * size;
  // Names often differ only at their ends, so the schema goes and the name wraps.
  const name = card.title.slice(card.title.indexOf('.') + 1);
  const lines = wrap(name, 1.08 * width - 4 * pixel, size, Math.max(1, Math.min(3, Math.floor(height / lineHeight))));
  const header = Math.min(height, Math.max(metrics.header, (lines.length + 0.3) * lineHeight));
  pen.fill({ x: x - pixel, y: y - pixel, width: width + 2 * pixel, height: height + 2 * pixel }, palette.border);
  pen.fill(card, palette.surface);
  pen.fill({ x, y, width, height: header }, palette.kinds[card.kind], 0.25);
  card.rows.forEach((row, index) => {
    const bar = { x: x + titleIndent, y: y + rowMiddle(index) - 3, height: 6 };
    const length = Math.min(row.name.length * 7, width - titleIndent - metrics.padding);
    if (bar.y > y + header) pen.fill({ ...bar, width: length }, palette.border);
  });
  const style = { colour: palette.text, size, font: palette.fonts.sans };
  const firstMiddle = y + (header - (lines.length - 1) * lineHeight) / 2;
  lines.forEach((line, index) => pen.text(line, x + 2 * pixel, firstMiddle + index * lineHeight, style));
}

function paintCards(context: CanvasRenderingContext2D, pen: Pen, picture: Picture, cards: Card[], view: Box): void {
  const { palette, emphasis, mounted } = picture;
  const { zoom } = picture.viewport;
  for (const card of cards) {
    if (mounted.has(card.id)) continue;
    context.globalAlpha = !emphasis || emphasis.has(card.id) ? 1 : fadedOpacity;
    if (zoom >= legibleFrom.rows) paintNearCard(pen, card, palette, view);
    else if (zoom >= legibleFrom.titles) paintMiddleCard(pen, card, palette, zoom);
    else pen.fill(card, palette.kinds[card.kind], 0.7);
  }
  context.globalAlpha = 1;
}

/** Draws an area of the window in as much detail as can be made out, so the cost follows the area, not the scene. */
export function paint(context: CanvasRenderingContext2D, picture: Picture, area: Box): void {
  const { scene, viewport, palette, selection, mounted } = picture;
  const { zoom } = viewport;
  // Outlines reach a little past their boxes.
  const view = inflate(visibleBox({ x: viewport.x - area.x, y: viewport.y - area.y, zoom }, area), 3 / zoom);
  const inView = <Item extends Box>(items: Item[]): Item[] => items.filter((item) => overlaps(item, view));
  const [groups, notes, cards] = [inView(scene.groups), inView(scene.notes), inView(scene.cards)];
  context.save();
  context.beginPath();
  context.rect(area.x, area.y, area.width, area.height);
  context.clip();
  const pen = canvasPen(context);
  context.transform(zoom, 0, 0, zoom, viewport.x, viewport.y);

  for (const group of groups) drawGroup(pen, group, palette, Math.max(fontSizes.group, farTitlePixels / zoom));
  for (const note of notes) drawNote(pen, zoom >= legibleFrom.titles ? note : { ...note, text: '' }, palette);
  paintWires(context, pen, picture, view);
  paintCards(context, pen, picture, cards, view);

  Object.assign(context, { strokeStyle: palette.accent, lineWidth: 2 / zoom });
  for (const { id, x, y, width, height } of [...groups, ...notes, ...cards]) {
    if (selection.has(id) && !mounted.has(id)) context.strokeRect(x, y, width, height);
  }
  for (const { id, x, y, width, height } of [...groups, ...notes]) {
    const side = cornerSize / 2;
    const grip = { x: x + width - side, y: y + height - side, width: side, height: side };
    if (selection.has(id)) pen.fill(grip, palette.accent);
  }
  context.restore();
}
