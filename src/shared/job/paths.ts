import type { Graph } from './graph.ts';
import type { JobNode } from './job.ts';

export interface DirectLine {
  input: JobNode<'table-input'>;
  /** From the input on. */
  between: JobNode<'select-values' | 'dummy'>[];
}

/** The steps behind an output, if they only pick and rename a table's columns for it alone. An engine can do that. */
export function directLine(graph: Graph, output: JobNode<'table-output'>): DirectLine | undefined {
  if (graph.after(output).length > 0) return undefined;
  const between: DirectLine['between'] = [];
  for (let step: JobNode = output; ;) {
    const [source, another]: (JobNode | undefined)[] = graph.before(step);
    if (!source || another || graph.after(source).length > 1) return undefined;
    if (source.type === 'table-input') return { input: source, between };
    if (source.type !== 'dummy' && (source.type !== 'select-values' || source.fields.some(({ type }) => type)))
      return undefined;
    between.unshift(source);
    step = source;
  }
}
