import { arrangedDiagram } from '#shared/diagram/arrange.ts';
import type { Id } from '#shared/model/id.ts';
import { Library } from '../library/library.ts';
import { documents, layout, t } from '../state/index.ts';
import { m } from './messages.ts';

export const diagrams = new Library('diagram');

export async function createDiagram(tableIds: Id[] = []): Promise<void> {
  let number = 1;
  while (diagrams.nameProblem(t(m.defaultName(number)))) number++;
  const name = await diagrams.askName(m.newDiagram, t(m.defaultName(number)));
  if (!name) return;
  const diagram = arrangedDiagram(name, await documents.load('table', tableIds));
  if (!(await diagrams.add(m.newDiagram, diagram))) return;
  diagrams.open(diagram.id);
  // An empty diagram is filled by dragging tables in, and those are in the model's explorer.
  if (tableIds.length === 0) layout.showSection('model');
}
