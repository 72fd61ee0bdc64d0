import type { Size } from '#shared/diagram/geometry.ts';
import type { Pen } from '#shared/diagram/pen.ts';

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export const dashes = [5, 4];

/** Matches the bitmap to the screen's pixels, and returns a blank context that counts in CSS pixels. */
export function blankContext(canvas: HTMLCanvasElement, size: Size, ratio: number): CanvasRenderingContext2D {
  const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.reset();
  context.scale(ratio, ratio);
  return context;
}

export function canvasPen(context: Context2D): Pen {
  let currentFont = '';
  context.textBaseline = 'middle';
  return {
    fill({ x, y, width, height }, colour, opacity = 1, radius = 0) {
      const alpha = context.globalAlpha;
      context.globalAlpha = alpha * opacity;
      context.fillStyle = colour;
      if (radius === 0) context.fillRect(x, y, width, height);
      else {
        context.beginPath();
        context.roundRect(x, y, width, height, radius);
        context.fill();
      }
      context.globalAlpha = alpha;
    },
    outline({ x, y, width, height }, colour, radius = 0) {
      context.strokeStyle = colour;
      context.lineWidth = 1;
      context.beginPath();
      context.roundRect(x + 0.5, y + 0.5, width - 1, height - 1, radius);
      context.stroke();
    },
    text(text, x, y, { colour, size, font, bold, alignEnd }) {
      const wanted = `${bold ? 600 : 400} ${size}px ${font}`;
      if (wanted !== currentFont) context.font = currentFont = wanted;
      context.fillStyle = colour;
      context.textAlign = alignEnd ? 'end' : 'start';
      context.fillText(text, x, y);
    },
    path(data, { colour, width, dashed, fill }) {
      const path = new Path2D(data);
      if (fill) {
        context.fillStyle = fill;
        context.fill(path);
      }
      context.strokeStyle = colour;
      context.lineWidth = width;
      if (dashed) context.setLineDash(dashes);
      context.stroke(path);
      if (dashed) context.setLineDash([]);
    },
  };
}
