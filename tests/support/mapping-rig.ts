import { expect } from 'vitest';
import { scratchProject } from './scratch.ts';

export const actionsOf = ({ tables }) => Object.fromEntries(tables.map(({ name, action }) => [name, action]));
export const changesOf = ({ tables }, name) => tables.find((table) => table.name === name).changes.map(({ en }) => en);

/** A project with one mapping, which `define` saves anew with some of its words changed. */
export async function mappingRig(definition) {
  const { api, project } = scratchProject();
  const rig = {
    api,
    project,
    async define(more = {}) {
      const options = { ...definition.options, ...more.options };
      rig.id = (await api.mappings.define({ name: 'test', ...definition, ...more, options })).mapping.id;
      return rig;
    },
    preview: (settings = {}) => api.mappings.preview({ id: rig.id, ...settings }),
    attempt: (settings = {}, options = {}) => api.mappings.run({ id: rig.id, ...settings }, options),
    async run(settings = {}) {
      const record = await rig.attempt(settings);
      expect(record.error).toBeUndefined();
      return record;
    },
    importSql: (sql, format) =>
      api.transfer.import({ files: [{ name: 'model.sql', bytes: Buffer.from(sql) }], format }),
  };
  return rig.define();
}
