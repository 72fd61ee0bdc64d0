import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PageAccess } from '#main/hosts/page-access.ts';
import { Project } from '#main/project/project.ts';
import { Service } from '#main/service/service.ts';
import { manyDocuments } from '#shared/api/method.ts';
import { apiProxy } from '#shared/rpc/api-proxy.ts';
import { scratchFolder } from '#tests/support/scratch.ts';

test('a large pull is previewed, applied and undone in a thread, and a page cannot skip its first half', async () => {
  const project = Project.create(join(scratchFolder(), 'test.formwork'));
  const service = new Service({ project, interactive: true });
  onTestFinished(() => service.close());
  const api = apiProxy(new PageAccess(service).dispatch);
  const [target, count] = ['sandbox', manyDocuments + 1];
  const creations = Array.from({ length: count }, (_, number) => `CREATE TABLE t${number} (id int);`);
  await api.connections.runSql({ target, sql: `DO $$ BEGIN ${creations.join('')} END $$` });

  const { digest, tables } = await api.connections.pull({ target, preview: true });
  expect([tables.length, project.documents.count('table')]).toEqual([count, 0]);
  expect((await api.connections.pull({ target, digest })).applied).toBe(true);
  expect(project.documents.count('table')).toBe(count);
  expect((await api.publish.plan({ target })).statements).toEqual([]);
  await api.project.undo();
  expect(project.documents.count('table')).toBe(0);

  await expect(api.connections.takeLive({ live: [] })).rejects.toMatchObject({ code: 'bad-request' });
});
