import ArrowRight from '@lucide/svelte/icons/arrow-right';
import Check from '@lucide/svelte/icons/check';
import CircleCheck from '@lucide/svelte/icons/circle-check';
import CircleDashed from '@lucide/svelte/icons/circle-dashed';
import Columns from '@lucide/svelte/icons/columns-3';
import Database from '@lucide/svelte/icons/database';
import DatabaseZap from '@lucide/svelte/icons/database-zap';
import FileInput from '@lucide/svelte/icons/file-input';
import FileOutput from '@lucide/svelte/icons/file-output';
import FolderInput from '@lucide/svelte/icons/folder-input';
import FolderOutput from '@lucide/svelte/icons/folder-output';
import Link from '@lucide/svelte/icons/link-2';
import ListEnd from '@lucide/svelte/icons/list-end';
import ListStart from '@lucide/svelte/icons/list-start';
import OctagonX from '@lucide/svelte/icons/octagon-x';
import Play from '@lucide/svelte/icons/play';
import Puzzle from '@lucide/svelte/icons/puzzle';
import Rocket from '@lucide/svelte/icons/rocket';
import Shuffle from '@lucide/svelte/icons/shuffle';
import SquareTerminal from '@lucide/svelte/icons/square-terminal';
import X from '@lucide/svelte/icons/x';
import type { HopCondition, JobNode, NodeType, TableChoice } from '#shared/job/job.ts';
import { nodeKinds } from '#shared/job/nodes.ts';
import { shownName } from '../connections/places.ts';
import { project, t } from '../state/index.ts';
import type { Icon } from '../ui/index.ts';
import { m } from './messages.ts';

const reads = 'var(--kind-dimension)';
const writes = 'var(--kind-fact)';
const shapes = 'var(--kind-mirror)';
const hands = 'var(--kind-aggregate)';

export const nodeLooks: Record<NodeType, { icon: Icon; color: string }> = {
  'table-input': { icon: Database, color: reads },
  'table-output': { icon: DatabaseZap, color: writes },
  'select-values': { icon: Columns, color: shapes },
  'csv-input': { icon: FileInput, color: reads },
  'csv-output': { icon: FileOutput, color: writes },
  'rows-to-result': { icon: ListEnd, color: hands },
  'rows-from-result': { icon: ListStart, color: hands },
  'files-to-result': { icon: FolderInput, color: hands },
  'files-from-result': { icon: FolderOutput, color: hands },
  start: { icon: Play, color: reads },
  transformation: { icon: Shuffle, color: shapes },
  sql: { icon: SquareTerminal, color: hands },
  publish: { icon: Rocket, color: writes },
  mapping: { icon: Link, color: 'var(--kind-streaming)' },
  success: { icon: CircleCheck, color: 'var(--success)' },
  abort: { icon: OctagonX, color: 'var(--danger)' },
  dummy: { icon: CircleDashed, color: 'var(--kind-source)' },
  unsupported: { icon: Puzzle, color: 'var(--danger)' },
};

export const hopLooks = {
  always: { icon: ArrowRight, tone: 'neutral', color: 'var(--canvas-wire)' },
  success: { icon: Check, tone: 'success', color: 'var(--success)' },
  error: { icon: X, tone: 'danger', color: 'var(--danger)' },
} as const satisfies Record<HopCondition, object>;

function tableName({ tableId, table }: TableChoice): string | undefined {
  return project.table(tableId)?.name ?? table;
}

function subjectOf(node: JobNode): string | undefined {
  switch (node.type) {
    case 'table-input':
      return node.query === undefined ? tableName(node) : `${t(m.query)} · ${shownName(node.connection)}`;
    case 'table-output':
      return tableName(node);
    case 'csv-input':
    case 'csv-output':
      return node.path;
    case 'transformation':
      return project.summary('job', node.transformationId)?.name ?? node.reference;
    case 'mapping':
      return project.summary('mapping', node.mappingId)?.name;
    case 'sql':
      return shownName(node.connection);
    case 'publish':
      return `${t(node.tableIds ? m.tableCount(node.tableIds.length) : m.everyTable)} · ${shownName(node.connection)}`;
    case 'unsupported':
      return t(m.unsupported(node.kettleType));
    default:
      return undefined;
  }
}

/** The line under a node's name: what it works on, or else its type. It never repeats the name. */
export function captionOf(node: JobNode): string | undefined {
  return [subjectOf(node), t(nodeKinds[node.type].label)].find((words) => words && words !== node.name);
}
