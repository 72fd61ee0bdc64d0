import type { Table } from '../model/table.ts';
import { arrangedDiagram } from './arrange.ts';
import { diagramScene } from './er-scene.ts';
import { sceneToSvg } from './svg.ts';

/** An ER diagram of these tables, laid out afresh. */
export function tablesToSvg(tables: Table[], title: string): string {
  const byId = new Map(tables.map((table) => [table.id, table]));
  const scene = diagramScene(arrangedDiagram(title, tables), (id) => byId.get(id));
  return sceneToSvg(scene, title);
}
