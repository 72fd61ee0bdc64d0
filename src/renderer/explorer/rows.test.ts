import { expect, test } from 'vitest';
import { buildTree, pathTo, tableIdsWithin, visibleRows } from './rows.ts';

const main = { id: 'main', name: 'Main', mode: 'basic' };
const table = (name, more) => ({ id: name, name, workspaceId: 'main', kind: 'fact', ...more });
const folder = (name, more) => ({ id: name, name, workspaceId: 'main', ...more });
const tree = (source) => buildTree({ workspaces: [main], folders: [], tables: [], grouping: 'folder', ...source });
const outline = (root, isOpen = () => true) =>
  visibleRows(root, isOpen).map(
    ({ depth, group, table }) => ' '.repeat(depth) + (table?.name ?? `${group.name}/${group.count}`),
  );

const nested = {
  folders: [folder('empty'), folder('sales'), folder('daily', { parentId: 'sales' })],
  tables: [table('loose'), table('orders', { folderId: 'sales' }), table('totals', { folderId: 'daily' })],
};

test('folders nest and count their tables, and a lone workspace is not shown', () => {
  expect(outline(tree(nested))).toEqual(['empty/0', 'sales/2', ' daily/1', '  totals', ' orders', 'loose']);
  expect(outline(tree({ ...nested, hideEmpty: true }), () => false)).toEqual(['sales/2', 'loose']);
  expect(pathTo(tree(nested), 'totals').map(({ name }) => name)).toEqual(['Main', 'sales', 'daily']);
});

test('two workspaces each have a row', () => {
  const workspaces = [main, { id: 'lab', name: 'Lab' }];
  const tables = [table('a'), table('b', { workspaceId: 'lab' })];
  expect(outline(tree({ workspaces, tables }))).toEqual(['Main/1', ' a', 'Lab/1', ' b']);
});

test('kinds come in the order of the layers, and schemas by name', () => {
  const tables = [table('a', { schema: 'dwd' }), table('b', { kind: 'source' }), table('c', { schema: 'ads' })];
  expect(outline(tree({ tables, grouping: 'kind' }))).toEqual(['source/1', ' b', 'fact/2', ' a', ' c']);
  expect(outline(tree({ tables, grouping: 'schema' }))).toEqual(['/1', ' b', 'ads/1', ' c', 'dwd/1', ' a']);
});

test('no table is hidden by a missing folder, a missing workspace or a loop of folders', () => {
  const folders = [folder('x', { parentId: 'y' }), folder('y', { parentId: 'x' }), folder('z', { parentId: 'x' })];
  const tables = [table('a', { folderId: 'gone' }), table('b', { workspaceId: 'gone' }), table('c', { folderId: 'z' })];
  const root = tree({ workspaces: [main, { id: 'lab', name: 'Lab' }], folders, tables });
  expect(tableIdsWithin(root).sort()).toEqual(['a', 'b', 'c']);
});
