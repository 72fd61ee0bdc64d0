import type { Id } from '../model/id.ts';
import type { Hop, Job, JobNode } from './job.ts';

/** A job's nodes and the hops that are in force. A merge may leave a hop whose node is gone. */
export class Graph {
  readonly nodes: Map<Id, JobNode>;
  readonly #into: Map<Id, Hop[]>;
  readonly #outOf: Map<Id, Hop[]>;

  constructor({ nodes, hops }: Pick<Job, 'nodes' | 'hops'>) {
    this.nodes = new Map(nodes.filter(({ hidden }) => !hidden).map((node) => [node.id, node]));
    const live = hops.filter(({ from, to, disabled }) => !disabled && this.nodes.has(from) && this.nodes.has(to));
    // Two teammates may each have drawn the same hop, which must not double the rows.
    const distinct = new Map(live.map((hop) => [`${hop.from} ${hop.to} ${hop.when}`, hop]));
    this.#into = Map.groupBy(distinct.values(), ({ to }) => to);
    this.#outOf = Map.groupBy(distinct.values(), ({ from }) => from);
  }

  get starts(): JobNode[] {
    return [...this.nodes.values()].filter(({ type }) => type === 'start');
  }

  node(id: Id): JobNode {
    return this.nodes.get(id) as JobNode;
  }

  hopsFrom({ id }: JobNode): Hop[] {
    return this.#outOf.get(id) ?? [];
  }

  before({ id }: JobNode): JobNode[] {
    return (this.#into.get(id) ?? []).map(({ from }) => this.node(from));
  }

  after(node: JobNode): JobNode[] {
    return this.hopsFrom(node).map(({ to }) => this.node(to));
  }

  /** Each node after all that lead to it. Those in or behind a loop are left out. */
  ordered(): JobNode[] {
    const waiting = new Map([...this.nodes.values()].map((node) => [node, this.before(node).length]));
    const order = [...waiting.keys()].filter((node) => waiting.get(node) === 0);
    for (const node of order) {
      for (const next of this.after(node)) {
        waiting.set(next, (waiting.get(next) ?? 0) - 1);
        if (waiting.get(next) === 0) order.push(next);
      }
    }
    return order;
  }

  /** The nodes themselves, and all that lie that way from them, nearest first. */
  reach(from: JobNode[], way: 'before' | 'after'): Set<JobNode> {
    const found = new Set(from);
    for (const node of found) for (const next of this[way](node)) found.add(next);
    return found;
  }
}
