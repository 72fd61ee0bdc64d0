import type { PhysicalColumn, PhysicalName, PhysicalTable } from '#shared/dialects/physical.ts';
import { dialects } from '#shared/dialects/registry.ts';
import type { Options, PublishType } from '#shared/model/table.ts';

interface ColumnDescription {
  name: string;
  type: string;
  comment?: string;
  isNullable?: boolean;
  defaultValue?: string;
}

/** The JSON inside a table's `Schema` element, its extended form included. */
export interface Description {
  columns?: ColumnDescription[];
  partitionKeys?: ColumnDescription[];
  comment?: string;
  lifecycle?: number;
  isVirtualView?: boolean;
  isMaterializedView?: boolean;
  isExternal?: boolean;
  viewText?: string;
  location?: string;
  storageHandler?: string;
  resources?: string;
  /** JSON text, as is `Reserved`. */
  serDeProperties?: string;
  Reserved?: string;
}

interface Reserved {
  Transactional?: string;
  PrimaryKey?: string[];
  ClusterType?: string;
  ClusterCols?: string[];
  SortCols?: { col: string; order?: string }[];
  BucketNum?: number;
}

export function publishTypeOf(tableType = '', description: Description = {}): PublishType {
  if (tableType === 'MATERIALIZED_VIEW' || description.isMaterializedView) return 'materialized-view';
  return tableType === 'VIRTUAL_VIEW' || description.isVirtualView ? 'view' : 'table';
}

function readColumn(described: ColumnDescription, partition: boolean): PhysicalColumn {
  const { name, type, comment, isNullable, defaultValue } = described;
  const value = defaultValue ? dialects.maxcompute.readDefault(defaultValue) : undefined;
  return {
    name,
    type: dialects.maxcompute.readType(type).canonical,
    ...(partition ? { partition } : isNullable === false && { notNull: true }),
    ...(value && { default: value }),
    ...(comment && { comment }),
  };
}

function readOptions(description: Description, reserved: Reserved, isExternal: boolean): Options {
  const { Transactional, ClusterType, ClusterCols, SortCols, BucketNum = 0 } = reserved;
  const serdeProperties = JSON.parse(description.serDeProperties || '{}') as Options;
  const options = {
    'property.transactional': String(Transactional).toLowerCase() === 'true' && 'true',
    clusteredBy: ClusterCols?.join(),
    rangeClustered: ClusterType?.toLowerCase() === 'range' && 'true',
    sortedBy: SortCols?.map(({ col, order }) => (order?.toLowerCase() === 'desc' ? `${col} DESC` : col)).join(),
    buckets: ClusterCols?.length && BucketNum > 0 && String(BucketNum),
    ...(isExternal && {
      external: 'true',
      location: description.location,
      storedBy: description.storageHandler,
      resources: description.resources,
      ...Object.fromEntries(Object.entries(serdeProperties).map(([key, value]) => [`serdeProperty.${key}`, value])),
    }),
  };
  return Object.fromEntries(Object.entries(options).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

export function readDescription(name: PhysicalName, tableType: string, description: Description): PhysicalTable {
  const { columns = [], partitionKeys = [], comment, lifecycle = 0, viewText } = description;
  const reserved = JSON.parse(description.Reserved || '{}') as Reserved;
  const type = publishTypeOf(tableType, description);
  return {
    ...name,
    type,
    ...(comment && { comment }),
    columns: [
      ...columns.map((column) => readColumn(column, false)),
      ...partitionKeys.map((column) => readColumn(column, true)),
    ],
    ...(reserved.PrimaryKey?.length && { primaryKey: { columns: reserved.PrimaryKey } }),
    indexes: [],
    foreignKeys: [],
    checks: [],
    ...(lifecycle > 0 && { lifecycleDays: lifecycle }),
    options: readOptions(description, reserved, tableType === 'EXTERNAL_TABLE' || description.isExternal === true),
    ...(type !== 'table' && { query: viewText?.trim() }),
  };
}
