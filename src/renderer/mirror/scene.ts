import { Position, type Node, type NodeHandle, type Viewport } from '@xyflow/svelte';
import { card, rowMiddle, type Side, type Size } from '#shared/diagram/geometry.ts';
import type { LinkQuality } from '#shared/mirror/links.ts';
import type { Id } from '#shared/model/id.ts';
import { mirrorSides, type MirrorSide } from '#shared/model/table.ts';
import { handleId } from '../canvas/handles.ts';
import { lanes, type Lane } from './board.ts';
import type { MirrorView } from './view.svelte.ts';

export type CardNode = Node<{ view: MirrorView; lane: Lane }, 'card' | 'vacancy'>;

/** A line between a field and a column, or with no field between the two cards' headers. */
export interface Wire {
  id: string;
  side: MirrorSide;
  fieldId?: Id;
  look: LinkQuality | 'offer' | 'association';
  /** Both of its rows are in view. */
  whole: boolean;
  ends: { source: Lane; sourceHandle: string; target: Lane; targetHandle: string };
}

export const footerHeight = 26;
const margin = { top: 48, bottom: 60, side: 20 };
const handleSize = 9;

export interface Frame {
  cardWidth: number;
  gap: number;
  capacity: number;
  viewport: Viewport;
}

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(Math.round(value), most));

/** Sizes the three cards to the canvas. Only a canvas too narrow for the smallest cards is zoomed out. */
export function frameFor({ width, height }: Size): Frame {
  const room = width - 2 * margin.side;
  const cardWidth = clamp(room * 0.26, 208, 300);
  const gap = clamp((room - 3 * cardWidth) / 2, 68, 168);
  const zoom = Math.min(1, Math.max(0.4, room / (3 * cardWidth + 2 * gap)));
  const rowsHeight = (height - margin.top - margin.bottom) / zoom - card.header - footerHeight;
  const x = Math.round((width - (3 * cardWidth + 2 * gap) * zoom) / 2);
  return {
    cardWidth,
    gap,
    capacity: Math.max(4, Math.floor(rowsHeight / card.row)),
    viewport: { x, y: margin.top, zoom },
  };
}

export const edgesOfLane: Record<Lane, Side[]> = { streaming: ['right'], mirror: ['left', 'right'], offline: ['left'] };

/** Where lines that end on no row meet a card. */
export function anchorsOf(rowCount: number): [id: string, y: number][] {
  return [
    ['header', rowMiddle(-1)],
    ['above', card.header],
    ['below', card.header + rowCount * card.row + footerHeight / 2],
  ];
}

/** Handles are placed by arithmetic, so a card that scrolls is never measured and its lines never lag. */
function handlesOf(view: MirrorView, lane: Lane, width: number): NodeHandle[] {
  const rows = view.rowsInView(lane);
  const heights = [...anchorsOf(rows.length), ...rows.map(({ id }, index) => [id, rowMiddle(index)] as const)] as const;
  return edgesOfLane[lane].flatMap((side) =>
    heights.map(([id, y], index): NodeHandle => {
      const size = index < 3 ? 0 : handleSize;
      const [type, position, x] =
        side === 'left' ? (['target', Position.Left, 0] as const) : (['source', Position.Right, width] as const);
      return { id: handleId(id, side), type, position, x: x - size / 2, y: y - size / 2, width: size, height: size };
    }),
  );
}

export function nodesOf(view: MirrorView, { cardWidth, gap }: Frame): CardNode[] {
  return lanes.map((lane, index) => ({
    id: lane,
    type: view.board.tables[lane] ? 'card' : 'vacancy',
    data: { view, lane },
    position: { x: index * (cardWidth + gap), y: 0 },
    width: cardWidth,
    measured: { width: cardWidth, height: card.header + view.rowsInView(lane).length * card.row + footerHeight },
    handles: handlesOf(view, lane, cardWidth),
  }));
}

function endsOf(side: MirrorSide, field: string, column: string): Wire['ends'] {
  const [source, target] = side === 'streaming' ? ([side, 'mirror'] as const) : (['mirror', side] as const);
  const [from, to] = side === 'streaming' ? [column, field] : [field, column];
  return { source, sourceHandle: handleId(from, 'right'), target, targetHandle: handleId(to, 'left') };
}

/** The lines that have a row in view. An end that is scrolled away runs to the top or the foot of its card. */
export function wiresOf(view: MirrorView): Wire[] {
  const { board, positions, first, capacity } = view;
  function anchor(lane: Lane, id: Id): string | undefined {
    const position = positions[lane].get(id);
    if (position === undefined) return undefined;
    return position < first[lane] ? 'above' : position < first[lane] + capacity ? id : 'below';
  }
  function wire(side: MirrorSide, fieldId: Id, columnId: Id, look: Wire['look']): Wire[] {
    const [field, column] = [anchor('mirror', fieldId), anchor(side, columnId)];
    if (!field || !column || (field !== fieldId && column !== columnId)) return [];
    const whole = field === fieldId && column === columnId;
    return [{ id: `${side}/${fieldId}/${columnId}`, side, fieldId, look, whole, ends: endsOf(side, field, column) }];
  }
  return [
    ...mirrorSides.flatMap((side): Wire[] => [
      { id: side, side, look: 'association', whole: true, ends: endsOf(side, 'header', 'header') },
      ...[...board[side].links].flatMap(([fieldId, { columns, quality }]) =>
        columns.flatMap(({ id }) => wire(side, fieldId, id, quality)),
      ),
    ]),
    ...board.offers.flatMap(({ side, fieldId, link }) => wire(side, fieldId, link?.columnId ?? '', 'offer')),
  ];
}
