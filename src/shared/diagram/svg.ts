import { drawScene } from './draw.ts';
import { inflate, type Box } from './geometry.ts';
import { paperPalette, type Pen } from './pen.ts';
import { sceneBounds, type Scene } from './scene.ts';

type Attributes = Record<string, string | number | undefined>;

const margin = 24;

/** XML has no way to write most control characters or half a surrogate pair, so those become U+FFFD. */
export function escapeXml(text: string): string {
  return text
    .replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(name: string, attributes: Attributes, content?: string): string {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escapeXml(String(value))}"`,
  );
  return `<${name}${pairs.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

function rectangle({ x, y, width, height }: Box, more: Attributes): string {
  return element('rect', { x, y, width, height, ...more });
}

/** Text inherits the monospace font, which keeps a large file small. */
function svgPen(lines: string[]): Pen {
  return {
    fill: (box, fill, opacity, rx) => lines.push(rectangle(box, { rx, fill, 'fill-opacity': opacity })),
    outline: (box, stroke, rx) => lines.push(rectangle(box, { rx, fill: 'none', stroke })),
    path: (d, { colour, width, dashed, fill = 'none' }) =>
      lines.push(
        element('path', {
          d,
          fill,
          stroke: colour,
          'stroke-width': width,
          'stroke-dasharray': dashed ? '5 4' : undefined,
        }),
      ),
    text(text, x, y, { colour, size, font, bold, alignEnd }) {
      const attributes = {
        x,
        // Office programs ignore `dominant-baseline`.
        y: y + Math.round(size * 0.35),
        fill: colour,
        'font-size': size,
        'font-family': font === paperPalette.fonts.mono ? undefined : font,
        'font-weight': bold ? 'bold' : undefined,
        'text-anchor': alignEnd ? 'end' : undefined,
      };
      if (text) lines.push(element('text', attributes, escapeXml(text)));
    },
  };
}

export function pictureBounds(scene: Scene): Box {
  return inflate(sceneBounds(scene), margin);
}

/** One `<svg>` element with no ids, styles or scripts, so that it can be saved as a file or put inside a page. */
export function sceneToSvg(scene: Scene, title: string): string {
  const bounds = pictureBounds(scene);
  const { x, y, width, height } = bounds;
  const lines = [element('title', {}, escapeXml(title)), rectangle(bounds, { fill: paperPalette.background })];
  drawScene(svgPen(lines), scene, paperPalette);
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    role: 'img',
    width,
    height,
    viewBox: `${x} ${y} ${width} ${height}`,
    'font-family': paperPalette.fonts.mono,
  };
  return `${element('svg', attributes, `\n${lines.join('\n')}\n`)}\n`;
}
