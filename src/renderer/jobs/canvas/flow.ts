import { MarkerType, Position, type NodeHandle } from '@xyflow/svelte';
import type { Snippet } from 'svelte';
import type { Point } from '#shared/diagram/geometry.ts';
import type { Id } from '#shared/model/id.ts';
import type { ControlEdgeType } from '../../canvas/ControlEdge.svelte';
import type { JobEditor } from '../editor.svelte.ts';
import { drawnNodes, nodeSize } from '../edits.ts';
import { hopLooks } from '../looks.ts';
import { nodeRunOf } from '../run/shown.ts';
import type { CardNode } from './NodeCard.svelte';

const { width, height } = nodeSize;

/** Known in advance, so a hop is drawn without waiting for its nodes to be measured. */
const handles = [
  { position: Position.Left, x: 0, y: height / 2 },
  { position: Position.Right, x: width, y: height / 2 },
  { position: Position.Top, x: width / 2, y: 0 },
  { position: Position.Bottom, x: width / 2, y: height },
].map(({ position, x, y }): NodeHandle => ({
  id: position,
  type: 'source',
  position,
  x: x - 1,
  y: y - 1,
  width: 2,
  height: 2,
}));

const made = new WeakMap<object, { inputs: unknown[]; value: unknown }>();

/** The same object while its inputs are the same, so the canvas leaves untouched nodes and hops alone. */
function reused<Value>(source: object, inputs: unknown[], make: () => Value): Value {
  if (!made.get(source)?.inputs.every((input, index) => input === inputs[index]))
    made.set(source, { inputs, value: make() });
  return made.get(source)?.value as Value;
}

export function cardsOf(editor: JobEditor): CardNode[] {
  const selection = new Set(editor.selection);
  return drawnNodes(editor.job).map((node) =>
    reused(node, [editor, selection.has(node.id)], (): CardNode => ({
      id: node.id,
      type: 'card',
      position: { x: node.x, y: node.y },
      ...nodeSize,
      measured: nodeSize,
      handles,
      selected: selection.has(node.id),
      ariaLabel: node.name,
      data: { editor, node },
    })),
  );
}

/** Error hops leave from below or above where they can, and a hop that loops back along its row goes over the top. */
function sidesBetween(from: Point, to: Point, isError: boolean, loops: () => boolean): [Position, Position] {
  const [right, down] = [to.x - from.x, to.y - from.y];
  const isAhead = right > width + 24;
  if (Math.abs(down) > height + 24 && (isError || !isAhead))
    return down > 0 ? [Position.Bottom, Position.Top] : [Position.Top, Position.Bottom];
  if (right > 0) return [Position.Right, Position.Left];
  return loops() ? [Position.Top, Position.Top] : [Position.Left, Position.Right];
}

export function edgesOf(editor: JobEditor, cards: CardNode[], control: Snippet<[Id]>): ControlEdgeType[] {
  const places = new Map(cards.map(({ id, position }) => [id, position]));
  const { graph } = editor;
  return editor.job.hops.flatMap((hop) => {
    const { id, from, to, when, disabled } = hop;
    const [start, end] = [places.get(from), places.get(to)];
    if (!start || !end) return [];
    const loops = (): boolean => graph.reach([graph.node(to)], 'after').has(graph.node(from));
    const [sourceHandle, targetHandle] = sidesBetween(start, end, when === 'error', loops);
    const { tone, color } = hopLooks[disabled ? 'always' : when];
    const selected = editor.selection[0] === id;
    const animated =
      editor.job.kind === 'transformation' && !disabled && nodeRunOf(editor.id, to)?.status === 'running';
    return reused(hop, [control, sourceHandle, targetHandle, selected, animated], (): ControlEdgeType => ({
      id,
      type: 'control',
      source: from,
      target: to,
      sourceHandle,
      targetHandle,
      selectable: false,
      selected,
      animated,
      class: { disabled },
      // The badge on the hop speaks for it.
      domAttributes: { 'aria-hidden': true },
      markerEnd: { type: MarkerType.ArrowClosed, color, width: 20, height: 20, markerUnits: 'userSpaceOnUse' },
      data: { tone, dashed: when === 'error', control, pinned: true },
    }));
  });
}
