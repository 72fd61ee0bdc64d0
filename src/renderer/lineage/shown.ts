import type { Id } from '#shared/model/id.ts';
import { remembered, tabs } from '../state/index.ts';

export interface Focus {
  tableId: Id;
  columnId?: Id;
}

/** `subjectId` is the table whose lineage is drawn, or none for the whole project. `focus` is what is traced on it. */
export const shown = remembered<{ subjectId?: Id; focus?: Focus }>('lineage', {});

export function showLineage(focus?: Focus): void {
  shown.current = { subjectId: focus?.tableId, focus };
  tabs.open({ kind: 'lineage', id: 'project' });
}
