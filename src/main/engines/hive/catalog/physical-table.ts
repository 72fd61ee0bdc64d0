import type { Dialect } from '#shared/dialects/dialect.ts';
import { isBookkeeping, isSameLocation, parentAndLeaf, storageOptions } from '#shared/dialects/hive/alter-storage.ts';
import type { PhysicalColumn, PhysicalName, PhysicalTable } from '#shared/dialects/physical.ts';
import { dialects } from '#shared/dialects/registry.ts';
import type { Options } from '#shared/model/table.ts';
import type { Product } from '../prepare.ts';
import type { DescribedColumn, Description } from './description.ts';

/** Tables over JDBC or object storage carry logins among their properties, and those must not reach a project. */
const secret = /password|secret|access.?key|credential|token/i;

function prefixed(prefix: string, properties: Options, isLeftOut: (key: string) => boolean): Options {
  const kept = Object.entries(properties).filter(([key]) => !isLeftOut(key));
  return Object.fromEntries(kept.map(([key, value]) => [`${prefix}.${key}`, value]));
}

function isWarehouseFolder(location: string, { schema, name }: PhysicalName, databaseFolder = ''): boolean {
  const [parent, leaf] = parentAndLeaf(location);
  // Hive 3 and later keep managed tables in a second warehouse, apart from the database's location.
  const isWarehouse =
    isSameLocation(parent, databaseFolder) || parent.endsWith(`/${schema}.db`) || parent.endsWith('/managed/hive');
  return leaf === name && isWarehouse;
}

function storageOf({
  provider,
  properties,
  storageProperties,
  serde,
  inputFormat,
  outputFormat,
}: Description): Options {
  const isAutomatic = (key: string): boolean => key === 'path' || key === 'serialization.format';
  const using = provider ?? properties['spark.sql.sources.provider']?.toLowerCase();
  if (using && using !== 'hive') return { using, ...prefixed('option', storageProperties, isAutomatic) };
  const storedBy = properties.storage_handler;
  if (storedBy) return { storedBy, ...prefixed('serdeProperty', storageProperties, isAutomatic) };
  return storageOptions({ serde, inputFormat, outputFormat, properties: storageProperties });
}

function tableOptions(name: PhysicalName, description: Description, databaseFolder?: string): Options {
  const { location, buckets, properties, constraints } = description;
  // Hive 3 and later turn a plain CREATE TABLE into an external table that still owns its files.
  const isTranslated =
    /true/i.test(properties.TRANSLATED_TO_EXTERNAL ?? '') && /true/i.test(properties['external.table.purge'] ?? '');
  const external = description.external && !isTranslated;
  const sortedBy = buckets?.sortedBy
    .map(({ column, descending }) => column.toLowerCase() + (descending ? ' DESC' : ''))
    .join();
  const options: Options = {
    ...storageOf(description),
    ...(external && { external: 'true' }),
    ...(location && (external || !isWarehouseFolder(location, name, databaseFolder)) && { location }),
    ...(buckets && { clusteredBy: buckets.columns.join().toLowerCase(), buckets: String(buckets.count) }),
    ...(sortedBy && { sortedBy }),
    ...prefixed(
      'property',
      properties,
      (key) => isBookkeeping(key) || (isTranslated && key === 'external.table.purge'),
    ),
  };
  if (constraints.primaryKey || constraints.foreignKeys.length > 0) options.constraints = 'keys';
  if (constraints.notNull.length + constraints.defaults.size > 0) options.constraints = 'all';
  return Object.fromEntries(Object.entries(options).filter(([key]) => !secret.test(key)));
}

function physicalColumn(
  { name, type, comment }: DescribedColumn,
  { constraints }: Description,
  dialect: Dialect,
): PhysicalColumn {
  const defaultSql = constraints.defaults.get(name);
  return {
    name,
    type: dialect.readType(type).canonical,
    ...(comment && comment !== 'from deserializer' && { comment }),
    ...(constraints.notNull.includes(name) && { notNull: true }),
    ...(defaultSql && { default: dialect.readDefault(defaultSql) }),
  };
}

export function physicalTable(
  name: PhysicalName,
  description: Description,
  product: Product,
  databaseFolder?: string,
): PhysicalTable {
  const { type, comment, columns, partitionColumns, constraints, query, location } = description;
  const dialect = dialects[product];
  const options = type === 'table' ? tableOptions(name, description, databaseFolder) : {};
  if (product === 'spark') delete options.constraints;
  return {
    ...name,
    type,
    ...(comment && { comment }),
    columns: [
      ...columns.map((column) => physicalColumn(column, description, dialect)),
      ...partitionColumns.map((column) => ({ ...physicalColumn(column, description, dialect), partition: true })),
    ],
    ...(constraints.primaryKey && { primaryKey: constraints.primaryKey }),
    indexes: constraints.uniqueKeys.map((key) => ({
      name: key.name,
      parts: key.columns.map((column) => ({ column })),
      unique: true,
    })),
    foreignKeys: constraints.foreignKeys,
    checks: constraints.checks,
    options,
    ...(type === 'table' ? location && { directory: location } : { query }),
  };
}
