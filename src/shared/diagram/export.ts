import type { Diagram } from '../model/diagram.ts';
import type { FindTable, Table } from '../model/table.ts';
import { arrangedDiagram } from './arrange.ts';
import { diagramScene } from './er-scene.ts';
import { sceneToSvg } from './svg.ts';

export function diagramToSvg(diagram: Diagram, findTable: FindTable): string {
  return sceneToSvg(diagramScene(diagram, findTable), diagram.name);
}

/** An ER diagram of these tables, laid out afresh. */
export function tablesToSvg(tables: Table[], title: string): string {
  const byId = new Map(tables.map((table) => [table.id, table]));
  return diagramToSvg(arrangedDiagram(title, tables), (id) => byId.get(id));
}
