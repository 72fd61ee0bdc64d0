import { Project } from '#main/project/project.ts';
import { put } from '#shared/documents/change.ts';
import { newId } from '#shared/model/id.ts';
import { emptyTable, offlineKinds } from '#shared/model/table.ts';

const types = [
  { kind: 'bigint' },
  { kind: 'int' },
  { kind: 'varchar', length: 64 },
  { kind: 'varchar', length: 20 },
  { kind: 'decimal', precision: 18, scale: 2 },
  { kind: 'timestamp', precision: 6 },
  { kind: 'date' },
  { kind: 'boolean' },
  { kind: 'double' },
  { kind: 'string' },
];
const words = [
  'order',
  'customer',
  'store',
  'parcel',
  'invoice',
  'region',
  'stock',
  'refund',
  'visit',
  'coupon',
  'supplier',
];

/** A linear congruential generator: returns whole numbers below its argument. */
export function seededRandom(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Tables with commented columns and a primary key, and 1.2 foreign keys a table, each to an earlier table. */
export function usualTables({ tables: count = 1000, columns = 30, seed = 1 } = {}) {
  const random = seededRandom(seed);
  const pick = (list) => list[random(list.length)];
  const tables = Array.from({ length: count }, (_, number) => {
    const key = { id: newId(), name: 'id', type: { kind: 'bigint' }, notNull: true, comment: 'Row number' };
    const others = Array.from({ length: columns - 1 }, (_, position) => {
      const word = pick(words);
      return {
        id: newId(),
        name: `${word}_${position + 1}`,
        type: pick(types),
        comment: `The ${word} of this row, 第${position + 1}项`,
      };
    });
    const subject = pick(words);
    return emptyTable({
      id: newId(),
      workspaceId: 'main',
      kind: pick(offlineKinds),
      name: `${subject}_${String(number).padStart(5, '0')}`,
      comment: `One row per ${subject}`,
      columns: [key, ...others],
      primaryKey: [key.id],
    });
  });
  for (let made = 0; count > 1 && made < count * 1.2; made++) {
    const position = 1 + (made % (count - 1));
    const [child, parent] = [tables[position], tables[random(position)]];
    const column = child.columns[child.foreignKeys.length + 1];
    column.type = { kind: 'bigint' };
    child.foreignKeys.push({
      id: newId(),
      columnIds: [column.id],
      tableId: parent.id,
      referencedColumnIds: parent.primaryKey,
    });
  }
  return tables;
}

export async function saveProject(path, tables) {
  await Project.create(path, 'basic', () => tables.map((table) => put('table', table))).close();
  return path;
}
