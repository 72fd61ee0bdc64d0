import type { LineageGraph } from '#shared/lineage/flow.ts';
import { lineageGraph } from '#shared/lineage/graph.ts';
import { tableNameResolver } from '#shared/lineage/table-names.ts';
import type { Id } from '#shared/model/id.ts';
import type { Project } from '../project/project.ts';

const cache = new WeakMap<Project, { revision: number; graph: LineageGraph }>();

/** Most tables derive from nothing, and a text search passes over those far faster than parsing them would. */
function derivedTableIds(project: Project): Id[] {
  const sql = `SELECT id FROM documents JOIN bodies USING (key) WHERE +collection = 'table'
    AND (instr(body, '"query":') OR instr(body, '"associations":') OR instr(body, '"computed":')) ORDER BY key`;
  return project.sql<Id>(sql).pluck().all();
}

function build(project: Project): LineageGraph {
  const findTable = project.tableFinder();
  const resolve = tableNameResolver(project.documents.summaries('table'));
  return lineageGraph({
    derivedTables: derivedTableIds(project).flatMap((id) => findTable(id) ?? []),
    findTable,
    findByName(name, from) {
      const summary = resolve(name, from);
      return summary && findTable(summary.id);
    },
  });
}

/** Built once for each revision of the project. Call it inside `project.read`. */
export function projectLineage(project: Project): LineageGraph {
  const { revision } = project;
  const cached = cache.get(project);
  const graph = cached?.revision === revision ? cached.graph : build(project);
  cache.set(project, { revision, graph });
  return graph;
}
