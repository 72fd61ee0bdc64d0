import { expect } from 'vitest';
import { errorCodes } from '../publish/rig.ts';
import { scratchProject } from '../support/scratch.ts';

export const statementsOf = (plan) => plan.statements.map(({ sql }) => sql);

/** Sets or, with `undefined`, removes options of the rig's engine. */
export function setOptions(draft, options) {
  const { id } = draft.rig.dialect;
  return draft.edit((table) => {
    const entries = Object.entries({ ...table.options?.[id], ...options });
    table.options = { [id]: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
  });
}

/** Checks that an incremental publish is blocked for this reason, and then rebuilds. */
export async function expectRebuild(rig, reason, options = {}) {
  const plan = await rig.plan();
  expect(new Set(errorCodes(plan))).toEqual(new Set(['needs-rebuild']));
  expect(plan.findings.map(({ text }) => text.en).join('\n')).toMatch(reason);
  return rig.publish({ mode: 'rebuild', ...options });
}

/** Pulls the tables into an empty project, where there must be nothing to publish. */
export async function expectPullSettles(rig) {
  const { api, project } = scratchProject();
  const names = rig.tableIds.map((id) => rig.draft({ id }).model.name);
  await api.connections.pull({ target: rig.target, scopes: [{ names }] });
  const tableIds = project.documents.all('table').map(({ id }) => id);
  expect(tableIds).toHaveLength(rig.tableIds.length);
  const plan = await api.publish.plan({ target: rig.target, tableIds });
  expect([plan.statements, errorCodes(plan), plan.drift]).toEqual([[], [], []]);
}
