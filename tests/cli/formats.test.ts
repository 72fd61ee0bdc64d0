import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { migrations } from '#main/project/migrations.ts';
import { Project } from '#main/project/project.ts';
import { Service } from '#main/service/service.ts';
import { documentSchemas } from '#shared/documents/schemas.ts';
import { contentsOf, sandboxId } from '#tests/formats/contents.ts';
import { scratchFolder } from '#tests/support/scratch.ts';
import { teammate } from '#tests/support/teammates.ts';

// Users have files like these. When a test here fails, add a migration; never save the fixtures again.

const fixtures = join(import.meta.dirname, 'fixtures');
const formats = readdirSync(fixtures).filter((name) => name.startsWith('format-'));

test('every format has its fixtures', () => {
  expect(formats.toSorted()).toEqual(migrations.map((_, index) => `format-${index + 1}`).sort());
});

describe.each(formats)('%s', (format) => {
  const saved = (name) => gunzipSync(readFileSync(join(fixtures, format, `${name}.gz`)));
  const expected = JSON.parse(saved('contents.json'));

  function openSaved() {
    const path = join(scratchFolder(), 'project.formwork');
    writeFileSync(path, saved('project.formwork'));
    mkdirSync(`${path}.sandbox/prod`, { recursive: true });
    writeFileSync(`${path}.sandbox/prod/id`, sandboxId);
    const service = new Service({ project: Project.open(path) });
    onTestFinished(() => service.close());
    return teammate(service);
  }

  test('the project opens with every document, version, baseline and record', async () => {
    const opened = openSaved();
    for (const part of [...Object.values(expected), ...Object.values(expected.documents)])
      expect(Object.keys(part)).not.toEqual([]);
    expect(await contentsOf(opened)).toMatchObject(expected);
    for (const collection of Object.keys(expected.documents)) {
      for (const document of opened.project.documents.all(collection)) documentSchemas[collection].parse(document);
    }
    expect(opened.project.index.search('weight_g', 5)).toHaveLength(1);
  });

  test('its baselines still tell that there is nothing to publish, and then what a rename needs', async () => {
    const { api, set, table } = openSaved();
    const planned = async () =>
      (await api.publish.plan({ target: 'sandbox', tableIds: [table('parcel').id], offline: true })).changes.map(
        ({ change }) => change.kind,
      );
    expect(await planned()).toEqual([]);
    set('parcel', 'dock', { name: 'bay' });
    expect(await planned()).toEqual(['renameColumn']);
  });

  test('its edits can be redone, undone to the start, and redone again', async () => {
    const { project, api, table, names } = openSaved();
    await api.project.redo();
    expect(table('parcel').displayName).toBe('包裹');
    while (await api.project.undo());
    expect(names()).not.toContain('parcel');
    while (await api.project.redo());
    await api.project.undo();
    expect(await contentsOf({ project, api })).toMatchObject({
      documents: expected.documents,
      baselines: expected.baselines,
    });
  });

  test('the bundle fills an empty project, and changes nothing in its own', async () => {
    const [empty, own] = [teammate(), openSaved()];
    const { revision } = own.project;
    for (const { take } of [empty, own]) await take(saved('project.bundle.json'));
    expect(own.project.documents.changedSince(revision)).toEqual([]);
    // Connections travel by name only.
    const { documents } = expected;
    expect((await contentsOf(empty)).documents).toMatchObject({ ...documents, connection: {} });
  });
});
