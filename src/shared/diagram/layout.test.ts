import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tablesFromDdl } from '#tests/support/tables-from-ddl.ts';
import { applyLayout, arrangedDiagram, layoutRequest } from './arrange.ts';
import { frameAround, freePlace, withContents } from './edits.ts';
import { diagramScene } from './er-scene.ts';
import { boundsOf, contains, overlaps } from './geometry.ts';
import { layOut } from './layout.ts';

const size = fc.record({ width: fc.integer({ min: 100, max: 360 }), height: fc.integer({ min: 36, max: 1500 }) });
const graphs = fc
  .tuple(
    fc.array(size, { minLength: 1, maxLength: 30, size: 'max' }),
    fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 45, size: 'max' }),
  )
  .map(([sizes, pairs]) => ({
    items: sizes.map((item, index) => ({ ...item, id: String(index) })),
    links: pairs.map((pair) => pair.map((end) => String(end % sizes.length))),
  }));

function expectApart(boxes) {
  expect(boxes.filter((box, index) => boxes.slice(0, index).some((other) => overlaps(box, other)))).toEqual([]);
}

test('places every item clear of the others, cycles or not', () => {
  fc.assert(
    fc.property(graphs, (graph) => {
      const layout = layOut(graph);
      expect(layout.size).toBe(graph.items.length);
      expect([...layout.values()].every(({ x, y }) => x >= 0 && y >= 0)).toBe(true);
      expectApart([...layout.values()]);
    }),
  );
});

test('runs every link from left to right when there is no cycle', () => {
  fc.assert(
    fc.property(graphs, ({ items, links: any }) => {
      const links = any.filter(([from, to]) => Number(from) < Number(to));
      const layout = layOut({ items, links });
      for (const [from, to] of links)
        expect(layout.get(from).x + layout.get(from).width).toBeLessThan(layout.get(to).x);
    }),
  );
});

test('keeps members inside their frames, and frames inside theirs', () => {
  fc.assert(
    fc.property(graphs, ({ items, links }) => {
      const members = items.map((item, index) => ({ ...item, parentId: [undefined, 'outer', 'inner'][index % 3] }));
      const frames = [{ id: 'outer' }, { id: 'inner', parentId: 'outer' }].map((frame) => ({
        ...frame,
        width: 99,
        height: 99,
      }));
      const layout = layOut({ items: [...frames, ...members], links });
      for (const [parentId, siblings] of Map.groupBy([...frames, ...members], (item) => item.parentId)) {
        const boxes = siblings.map(({ id }) => layout.get(id));
        expectApart(boxes);
        if (parentId) expect(contains(layout.get(parentId), boundsOf(boxes))).toBe(true);
      }
    }),
  );
});

test('folds a hub with a thousand neighbours into a page, and survives a chain of ten thousand', () => {
  const items = Array.from({ length: 10_000 }, (_, index) => ({ id: String(index), width: 200, height: 300 }));
  const spokes = items.slice(0, 1001);
  const { width, height } = boundsOf(layOut({ items: spokes, links: spokes.map(({ id }) => ['0', id]) }).values());
  expect(height / width).toBeLessThan(2);
  expect(layOut({ items, links: items.map(({ id }, index) => [id, String(index + 1)]) }).size).toBe(10_000);
});

test('laying out a diagram leaves each group with the tables it had', () => {
  const { tables, table, findTable } = tablesFromDdl(`
    CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (id int REFERENCES a (id)); CREATE TABLE c (id int);`);
  const apart = arrangedDiagram('', tables);
  apart.nodes.forEach((node, index) => Object.assign(node, { x: index * 1000, y: 0 }));
  const group = { id: 'g', name: 'G', colour: 'blue', ...frameAround(diagramScene(apart, findTable).cards.slice(1)) };
  const before = { ...apart, groups: [group] };
  const after = applyLayout(before, layOut(layoutRequest(diagramScene(before, findTable))));
  expect(after.groups[0].width).toBeLessThan(group.width);
  expect(withContents(diagramScene(after, findTable), new Set(['g']))).toEqual(
    new Set(['g', table('b').id, table('c').id]),
  );
});

test('a free place covers nothing', () => {
  fc.assert(
    fc.property(graphs, size, (graph, wanted) => {
      const obstacles = [...layOut(graph).values()];
      expectApart([...obstacles, { ...wanted, ...freePlace({ ...wanted, x: 100, y: 100 }, obstacles) }]);
    }),
  );
});
