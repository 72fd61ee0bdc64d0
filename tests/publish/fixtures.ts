import { expect } from 'vitest';
import { column } from './rig.ts';

export async function fill(rig, can, table, ...rows) {
  if (can.rows) await rig.insert(table, ...rows);
}

export async function expectRows(rig, can, table, columns, ...rows) {
  expect(await rig.rows(table, columns)).toEqual(
    can.rows ? rows.map((row) => row.map((cell) => (cell === null ? null : String(cell)))) : [],
  );
}

export const parcels = [
  [1, 480, 'north-gate'],
  [2, 75, 'b2'],
  [3, null, null],
];

/** A published `parcel (id, wt, dock)` with three rows. */
export async function publishedParcel(rig, can) {
  const parcel = rig.table('parcel', [column('id', 'int'), column('wt', 'int'), column('dock', 'varchar(12)')]);
  if (can.primaryKeys) parcel.key('id');
  await rig.publish();
  await fill(rig, can, parcel, ...parcels);
  return parcel;
}

/** With a published `scan (id, parcel_id)` that refers to it. */
export async function publishedScans(rig, can) {
  const parcel = await publishedParcel(rig, can);
  const scan = rig
    .table('scan', [column('id', 'int'), column('parcel_id', 'int')])
    .key('id')
    .refer('parcel_id', parcel, { onDelete: 'cascade' });
  await rig.publish();
  await fill(rig, can, scan, [10, 1], [11, 2]);
  return { parcel, scan };
}

export async function columnNames(rig, table) {
  return (await rig.live(table)).columns.map(({ name }) => name);
}
