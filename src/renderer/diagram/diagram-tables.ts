import { freePlace } from '#shared/diagram/edits.ts';
import { diagramScene } from '#shared/diagram/er-scene.ts';
import { boundsOf, centreOf, snap, type Box, type Point } from '#shared/diagram/geometry.ts';
import { itemsOf } from '#shared/diagram/scene.ts';
import { emptyDiagram, type DiagramNode } from '#shared/model/diagram.ts';
import type { Id } from '#shared/model/id.ts';
import { referencedTableIds } from '#shared/model/table.ts';
import { api, documents, findTable, project, t } from '../state/index.ts';
import { openDialog, toast } from '../ui/index.ts';
import AddTablesDialog from './AddTablesDialog.svelte';
import type { DiagramEditor } from './diagram-editor.svelte.ts';
import { m } from './messages.ts';

/** Up to this many related tables are each put as near as can be; more come as one laid-out block. */
const mostPlacedSingly = 12;

/** The ways in which tables come onto a diagram. */
export class DiagramTables {
  readonly #editor: DiagramEditor;

  constructor(editor: DiagramEditor) {
    this.#editor = editor;
  }

  async choose(): Promise<void> {
    const absent = new Set(this.#absent(project.tables.map(({ id }) => id)));
    const ids = await openDialog(AddTablesDialog, { tables: project.tables.filter(({ id }) => absent.has(id)) });
    if (ids) await this.add(ids);
  }

  addAll(): Promise<void> {
    return this.add(project.tables.map(({ id }) => id));
  }

  /** Lays them out among themselves, where they were dropped or else in free space. Those already here are shown. */
  async add(ids: Id[], droppedAt?: Point): Promise<void> {
    const { view } = this.#editor;
    const nodes = this.#absent(ids).map((id) => ({ id, x: 0, y: 0 }));
    await documents.load(
      'table',
      nodes.map(({ id }) => id),
    );
    const layout = await this.#editor.layoutOf(
      diagramScene({ ...emptyDiagram('', ''), nodes }, findTable, this.#editor.faceOf),
    );
    if (!layout) return;
    const block = boundsOf(layout.values());
    const middle = centreOf(view.visible);
    const wanted = { ...block, x: middle.x - block.width / 2, y: middle.y - block.height / 2 };
    const origin = droppedAt ?? freePlace(wanted, this.#obstacles());
    this.#place([...layout].map(([id, { x, y }]) => ({ id, x: snap(origin.x) + x, y: snap(origin.y) + y })));
    view.select(view.scene.cards.length > ids.length ? ids : []);
    if (!droppedAt || nodes.length !== 1) view.bringIntoView(new Set(ids));
    view.focus();
  }

  /** The tables that the selected ones refer to, and those that refer to them. */
  async addRelated(): Promise<void> {
    const { view, selected, scene, faceOf } = this.#editor;
    const cards = selected.cards.length > 0 ? selected.cards : scene.cards;
    const tableIds = cards.map(({ id }) => id);
    await documents.settled();
    const parents = new Set(tableIds.flatMap((id) => findTable(id) ?? []).flatMap(referencedTableIds));
    const related = this.#absent([...parents, ...(await api.project.referrers({ tableIds }))]);
    if (related.length === 0) return toast(t(m.noRelated));
    if (related.length > mostPlacedSingly) return this.add(related);

    const around = boundsOf(cards);
    const obstacles = this.#obstacles();
    const nodes = (await documents.load('table', related)).map((table) => {
      const { width, height } = faceOf(table);
      const x = parents.has(table.id) ? around.x - width : around.x + around.width;
      const place = freePlace({ x, y: around.y, width, height }, obstacles);
      obstacles.push({ ...place, width, height });
      return { id: table.id, ...place };
    });
    this.#place(nodes);
    view.bringIntoView(new Set([...tableIds, ...related]));
  }

  #absent(ids: Id[]): Id[] {
    const present = new Set(this.#editor.diagram.nodes.map(({ id }) => id));
    return [...new Set(ids)].filter((id) => !present.has(id) && project.table(id));
  }

  #obstacles(): Box[] {
    return itemsOf(this.#editor.scene);
  }

  #place(nodes: DiagramNode[]): void {
    void this.#editor.edit(m.addTables, (diagram) => ({ ...diagram, nodes: [...diagram.nodes, ...nodes] }));
  }
}
