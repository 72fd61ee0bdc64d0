import { shallowEqual } from 'fast-equals';
import type { Box } from '#shared/diagram/geometry.ts';
import { blankContext } from '../canvas-pen.ts';
import { paint, type Picture } from './paint.ts';

const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < 0.01;

/** Keeps a canvas up to date. A pan shifts what is already drawn, and paints only the strips that it uncovers. */
export class Painter {
  #last?: { picture: Picture; ratio: number };

  update(canvas: HTMLCanvasElement, picture: Picture, ratio: number): void {
    const shift = this.#shiftTo(picture, ratio);
    this.#last = { picture, ratio };
    const { width, height } = picture;
    if (!shift) return paint(blankContext(canvas, picture, ratio), picture, { x: 0, y: 0, width, height });

    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    const [dx, dy] = shift;
    context.save();
    context.resetTransform();
    context.globalCompositeOperation = 'copy';
    context.drawImage(canvas, dx, dy);
    context.restore();

    const [keptWidth, keptHeight] = [canvas.width - Math.abs(dx), canvas.height - Math.abs(dy)];
    const strips: Box[] = [
      { x: dx > 0 ? 0 : keptWidth, y: Math.max(dy, 0), width: Math.abs(dx), height: keptHeight },
      { x: 0, y: dy > 0 ? 0 : keptHeight, width: canvas.width, height: Math.abs(dy) },
    ];
    for (const { x, y, width, height } of strips.filter((strip) => strip.width > 0 && strip.height > 0)) {
      paint(context, picture, { x: x / ratio, y: y / ratio, width: width / ratio, height: height / ratio });
    }
  }

  /** In device pixels, if nothing changed but the position, and that by whole pixels. */
  #shiftTo({ viewport, ...content }: Picture, ratio: number): [number, number] | undefined {
    if (!this.#last) return undefined;
    const { viewport: before, ...lastContent } = this.#last.picture;
    const [dx, dy] = [(viewport.x - before.x) * ratio, (viewport.y - before.y) * ratio];
    const isPan = ratio === this.#last.ratio && viewport.zoom === before.zoom && shallowEqual(content, lastContent);
    const overlapsLast = Math.abs(dx) < content.width * ratio && Math.abs(dy) < content.height * ratio;
    return isPan && overlapsLast && isWhole(dx) && isWhole(dy) ? [Math.round(dx), Math.round(dy)] : undefined;
  }
}
