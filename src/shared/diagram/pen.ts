import type { GroupColour } from '../model/diagram.ts';
import type { TableKind } from '../model/table.ts';
import type { Box } from './geometry.ts';

export interface Palette {
  background: string;
  surface: string;
  border: string;
  text: string;
  muted: string;
  wire: string;
  accent: string;
  kinds: Record<TableKind, string>;
  groups: Record<GroupColour, string>;
  fonts: { sans: string; mono: string };
}

export interface TextStyle {
  colour: string;
  size: number;
  font: string;
  bold?: boolean;
  alignEnd?: boolean;
}

export interface LineStyle {
  colour: string;
  width: number;
  dashed?: boolean;
  fill?: string;
}

/** What a scene is drawn with: SVG for a file, a 2D canvas for the screen. */
export interface Pen {
  fill(box: Box, colour: string, opacity?: number, radius?: number): void;
  outline(box: Box, colour: string, radius?: number): void;
  /** `y` is the middle of the line. */
  text(text: string, x: number, y: number, style: TextStyle): void;
  path(data: string, style: LineStyle): void;
}

/** Exports are for documents and slides, so they are light whatever the screen's theme. */
export const paperPalette: Palette = {
  background: '#ffffff',
  surface: '#ffffff',
  border: '#c9ccd3',
  text: '#1b1d22',
  muted: '#60646f',
  wire: '#7c818c',
  accent: '#424bc4',
  kinds: {
    source: '#5f6b7d',
    dimension: '#15804f',
    fact: '#2468d4',
    aggregate: '#a85c00',
    application: '#c0327c',
    streaming: '#077a8f',
    mirror: '#7a45d6',
  },
  groups: { grey: '#5f6b7d', blue: '#2468d4', green: '#15804f', amber: '#d99a1c', red: '#bf2630', violet: '#7a45d6' },
  fonts: {
    sans: "system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif",
    mono: "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', 'PingFang SC', 'Microsoft YaHei', monospace",
  },
};
