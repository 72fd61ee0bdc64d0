import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { scratchFolder } from '#tests/support/scratch.ts';
import { sampleContents } from '../sample/sample.ts';
import { openProjectFile } from './file.ts';
import { migrations } from './migrations.ts';
import { Project } from './project.ts';

async function savedProject() {
  const path = join(scratchFolder(), '我的 warehouse.formwork');
  await Project.create(path, 'basic', sampleContents).close();
  return path;
}

const inSqlite = (sql) => (path) => new Sqlite(path).exec(sql).close();

test.each([
  ['a text file', (path) => writeFileSync(path, 'CREATE TABLE t (a int);'), 'not-a-project'],
  ['an empty file', (path) => writeFileSync(path, ''), 'not-a-project'],
  ['another program’s database', inSqlite('PRAGMA application_id = 7'), 'not-a-project'],
  ['a newer format', inSqlite('PRAGMA user_version = 999'), 'project-newer'],
  ['a cut-off file', (path) => truncateSync(path, 20_000), 'project-damaged'],
  [
    'an overwritten page',
    (path) => writeFileSync(path, readFileSync(path).fill(0xee, 8192, 16_384)),
    'project-damaged',
  ],
])('%s is refused and left untouched', async (_, spoil, code) => {
  const path = await savedProject();
  spoil(path);
  const before = readFileSync(path);
  expect(() => Project.open(path)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(path) }));
  expect(() => Project.create(path)).toThrow('already exists');
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(dirname(path))).toHaveLength(1);
});

test('an older format is backed up and then migrated', async () => {
  const path = await savedProject();
  const db = openProjectFile(path, [...migrations, (old) => old.exec('CREATE TABLE added (a)')]);
  expect(db.prepare('SELECT count(*) FROM added').pluck().get()).toBe(0);
  expect(db.pragma('user_version', { simple: true })).toBe(migrations.length + 1);
  db.close();
  const backup = Project.open(
    join(
      dirname(path),
      readdirSync(dirname(path)).find((name) => name.endsWith('.backup')),
    ),
  );
  expect(backup.documents.count('table')).toBe(11);
  await backup.close();
});

test('a migration that fails leaves the old format whole', async () => {
  const path = await savedProject();
  expect(() => openProjectFile(path, [...migrations, (old) => old.exec('DELETE FROM bodies; nonsense')])).toThrow(
    'syntax',
  );
  const project = Project.open(path);
  expect(project.documents.all('table')).toHaveLength(11);
  await project.close();
});
