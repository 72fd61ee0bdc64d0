import type { PhysicalName } from '../dialects/physical.ts';
import type { TableKind } from '../model/table.ts';

const kindsByLayer = new Map<string, TableKind>([
  ['ods', 'source'],
  ['stg', 'source'],
  ['dim', 'dimension'],
  ['dwd', 'fact'],
  ['fact', 'fact'],
  ['fct', 'fact'],
  ['dwm', 'aggregate'],
  ['dws', 'aggregate'],
  ['dwt', 'aggregate'],
  ['agg', 'aggregate'],
  ['ads', 'application'],
  ['rpt', 'application'],
]);

/** The kind that a warehouse's naming suggests: `dim_store`, `date_dim` and `dim.store` are dimensions. */
export function proposeKind({ schema = '', name }: PhysicalName): TableKind {
  const parts = name.toLowerCase().split('_');
  const suffix = parts.at(-1) === 'dim' || parts.at(-1) === 'fact' ? parts.at(-1) : undefined;
  const hints = [parts.length > 1 ? parts[0] : undefined, suffix, ...schema.toLowerCase().split(/[_.]/)];
  return hints.map((hint = '') => kindsByLayer.get(hint)).find(Boolean) ?? 'source';
}
