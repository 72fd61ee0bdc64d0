import type { CopyCounts } from '#shared/copy/fields.ts';
import type { JobNode } from '#shared/job/job.ts';
import type { NodeRun } from '#shared/job/run.ts';
import type { Id } from '#shared/model/id.ts';

const showEveryMs = 200;

export function sumCounts(parts: Partial<CopyCounts>[]): CopyCounts {
  const sum = (key: keyof CopyCounts): number => parts.reduce((total, part) => total + (part[key] ?? 0), 0);
  return { read: sum('read'), written: sum('written'), rejected: sum('rejected') };
}

/** One node's turn in a run. */
export class Turn {
  readonly node: JobNode;
  readonly #changed: (isUrgent: boolean) => void;
  readonly #started = performance.now();
  #ended?: number;
  #state: Omit<NodeRun, 'milliseconds'>;

  constructor(node: JobNode, entryId: Id | undefined, changed: (isUrgent: boolean) => void) {
    this.node = node;
    this.#changed = changed;
    this.#state = { nodeId: node.id, entryId, name: node.name, status: 'running' };
  }

  get state(): NodeRun {
    const milliseconds = (this.#ended ?? performance.now()) - this.#started;
    const rows = this.#state.read;
    const rowsPerSecond = rows ? Math.round((rows * 1000) / Math.max(1, milliseconds)) : undefined;
    return { ...this.#state, milliseconds: Math.round(milliseconds), rowsPerSecond };
  }

  update(change: Partial<NodeRun>): void {
    this.#state = { ...this.#state, ...change };
    if (this.#state.status !== 'running') this.#ended ??= performance.now();
    this.#changed(change.status !== undefined || change.path !== undefined);
  }
}

/** The latest turn of every node, for whoever watches the run. */
export class Board {
  readonly #turns = new Map<string, Turn>();
  readonly #show?: (nodes: NodeRun[]) => void;
  #shownAt = 0;

  constructor(show?: (nodes: NodeRun[]) => void) {
    this.#show = show;
  }

  get nodes(): NodeRun[] {
    return [...this.#turns.values()].map(({ state }) => state);
  }

  begin(node: JobNode, entryId?: Id): Turn {
    const turn = new Turn(node, entryId, (isUrgent) => this.#changed(isUrgent));
    this.#turns.set(`${entryId}/${node.id}`, turn);
    this.#changed(true);
    return turn;
  }

  #changed(isUrgent: boolean): void {
    if (!isUrgent && performance.now() - this.#shownAt < showEveryMs) return;
    this.#shownAt = performance.now();
    this.#show?.(this.nodes);
  }
}
