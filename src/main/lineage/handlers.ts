import { dependentsOf, impactOf } from '#shared/lineage/impact.ts';
import type { Handlers } from '../service/handlers.ts';
import { projectLineage } from './project-lineage.ts';

export const handlers: Handlers<'lineage'> = {
  overview(_, { project }) {
    const { flows, unknown } = project.read(() => projectLineage(project));
    return { flows: flows.filter(({ from, to }) => from !== to).map((flow) => ({ ...flow, columns: [] })), unknown };
  },

  impact: (subject, { project }) =>
    project.read(() => impactOf(projectLineage(project), subject, project.tableFinder())),

  dependents: ({ subjects }, { project }) =>
    project.read(() => {
      const findTable = project.tableFinder();
      const referrerIds = new Set(subjects.flatMap(({ tableId }) => project.index.referrers(tableId)));
      const referrers = [...referrerIds].flatMap((id) => findTable(id) ?? []);
      return dependentsOf(projectLineage(project).flows, subjects, referrers, findTable);
    }),
};
