import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Project } from '#main/project/project.ts';
import { sampleContents } from '#main/sample/sample.ts';
import { Service } from '#main/service/service.ts';

/** A folder that lasts for one test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'formwork-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A new project behind the contract, closed when the test ends. */
export function scratchProject({ mode = 'basic', sample = false } = {}) {
  const project = Project.create(join(scratchFolder(), 'test.formwork'), mode, sample ? sampleContents : undefined);
  const service = new Service({ project });
  onTestFinished(() => service.close());
  const table = (name) => project.documents.all('table').find((candidate) => candidate.name === name);
  return { project, service, api: service.api, table };
}
