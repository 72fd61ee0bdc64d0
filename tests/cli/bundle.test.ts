import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyDiagram } from '#shared/model/diagram.ts';
import { formwork } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { team } from '../support/teammates.ts';

test('import lists conflicts and exits 1 until a side is preferred', async () => {
  const [ann, bo] = await team();
  ann.set('parcel', 'wt', { name: 'grams' });
  bo.set('parcel', 'wt', { name: 'weight' });
  const file = join(scratchFolder(), 'from-ann.json');
  writeFileSync(file, await ann.bundle());
  const refused = await formwork(['import', bo.project.path, file]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('1 conflict') });
  expect(refused.stdout).toContain(
    'conflict: table parcel, columns › weight › name\n  mine:   weight\n  theirs: grams',
  );
  expect(bo.names('parcel')).toContain('weight');
  const taken = await formwork(['import', bo.project.path, file, '--prefer', 'theirs', '--json']);
  expect(taken.json().conflicts).toMatchObject([{ name: 'parcel', choice: 'theirs' }]);
  expect(bo.names('parcel')).toContain('grams');
});

test('bundles and scripts import together, as one undo step', async () => {
  const [ann, bo] = await team();
  ann.set('parcel', 'wt', { name: 'grams' });
  const first = await ann.bundle();
  ann.set('parcel', 'grams', { comment: 'A' });
  const texts = {
    'a.sql': 'ALTER TABLE parcel RENAME COLUMN grams TO g;',
    'new.json': await ann.bundle(),
    'old.json': first,
  };
  await bo.api.transfer.import({
    files: Object.entries(texts).map(([name, text]) => ({ name, bytes: Buffer.from(text) })),
  });
  expect(bo.column('parcel', 'g')).toMatchObject({ comment: 'A', formerNames: ['wt', 'grams'] });
  await ann.take(await bo.bundle());
  expect(ann.table('parcel')).toEqual(bo.table('parcel'));
  bo.project.revert('undo');
  expect(bo.column('parcel', 'wt').comment).toBeUndefined();
});

test('a saved diagram is exported by name', async () => {
  const [ann] = await team();
  ann.add('diagram', { ...emptyDiagram('d', 'Fleet'), nodes: [{ id: ann.table('van').id, x: 1000, y: 0 }] });
  const { stdout } = await formwork(['export', ann.project.path, '--format', 'svg', '--diagram', 'fleet']);
  expect(stdout).toMatch(/viewBox="976 [^]*<title>Fleet<[^]*>plate</);
  expect(stdout).not.toContain('parcel');
});
