import { put, type DocumentChange } from '#shared/documents/change.ts';
import { emptyMapping } from '#shared/mapping/routes/registry.ts';
import { newId, type Id } from '#shared/model/id.ts';
import type { Table } from '#shared/model/table.ts';

const storeRegister = `CREATE EXTERNAL TABLE retail_lake.store_register (
  store_id INT COMMENT 'Store number',
  store_name VARCHAR(64),
  region VARCHAR(24),
  opened_at TIMESTAMP,
  floor_area DOUBLE
)
STORED AS parquet
LOCATION 'obs://retail-lake/store_register';`;

const storeLoad = `INSERT INTO dim_store (store_id, store_name, region, opened_on)
SELECT store_id, store_name, region, CAST(opened_at AS date)
FROM lake_stores
WHERE DATE_PART('year', opened_at) <= \${year}`;

/** They have no destination, so they can be previewed and connect to nothing. */
export function sampleMappings(tables: Table[]): DocumentChange[] {
  const idsOf = (...names: string[]): Id[] => tables.flatMap(({ id, name }) => (names.includes(name) ? id : []));
  const [stores] = idsOf('dim_store');
  return [
    put('mapping', {
      ...emptyMapping(newId(), 'accelerate_orders', 'hologres'),
      source: 'retail',
      catalog: 'model',
      scope: 'chosen',
      tableIds: idsOf('ods_orders', 'dwd_order_lines', 'dim_product'),
      onConflict: 'update',
      options: { prefix: 'mc_' },
    }),
    put('mapping', {
      ...emptyMapping(newId(), 'stores_from_lake', 'dws'),
      schema: 'dws_data',
      source: 'retail_lake',
      ddl: storeRegister,
      options: {
        address: 'obs.example.com',
        dli_address: 'dli.example.com',
        dli_project_id: '0123456789abcdef',
        foreign_table: 'lake_stores',
      },
      parameters: { year: '2030' },
      load: stores ? { tableId: stores, sql: storeLoad, mode: 'replace' } : undefined,
    }),
  ];
}
