import type { DataType } from '#shared/model/data-type.ts';
import { newId, type Id } from '#shared/model/id.ts';
import { emptyTable, type Column, type ForeignKey, type Table, type TableKind } from '#shared/model/table.ts';
import type { Folder } from '#shared/model/workspace.ts';

const bigint: DataType = { kind: 'bigint' };
const int: DataType = { kind: 'int' };
const date: DataType = { kind: 'date' };
const moment: DataType = { kind: 'timestamp', precision: 3 };
const money: DataType = { kind: 'decimal', precision: 12, scale: 2 };
const total: DataType = { kind: 'decimal', precision: 18, scale: 2 };
const varchar = (length: number): DataType => ({ kind: 'varchar', length });

const required = { notNull: true };

function column(name: string, type: DataType, comment: string, more: Partial<Column> = {}): Column {
  return { id: newId(), name, type, comment, ...more };
}

function columnId(table: Table, name: string): Id {
  const found = table.columns.find((candidate) => candidate.name === name);
  if (!found) throw new Error(`${table.name} has no column ${name}`);
  return found.id;
}

/** Joins on the parent's key, which has the same name in the child. */
function reference(child: Table, parent: Table): ForeignKey {
  const key = parent.columns.filter(({ id }) => parent.primaryKey.includes(id));
  const columnIds = key.map(({ name }) => columnId(child, name));
  return { id: newId(), columnIds, tableId: parent.id, referencedColumnIds: parent.primaryKey };
}

function day(): Column {
  return column('ds', varchar(8), 'Business day, as yyyyMMdd', { ...required, partition: true });
}

/** A small shop's warehouse, with a table of every kind. */
export function retailWarehouse(workspaceId: Id): { folders: Folder[]; tables: Table[] } {
  const folders = new Map<string, Folder>();

  function table(
    kind: TableKind,
    folderName: string,
    name: string,
    comment: string,
    key: string[],
    columns: Column[],
  ): Table {
    const folder = folders.get(folderName) ?? { id: newId(), workspaceId, name: folderName };
    folders.set(folderName, folder);
    const made = emptyTable({ id: newId(), workspaceId, folderId: folder.id, kind, name, comment, columns });
    return { ...made, primaryKey: key.map((part) => columnId(made, part)) };
  }

  const rawOrders = table(
    'source',
    'Sources',
    'ods_orders',
    'Order lines as the shop system exports them',
    [],
    [
      column('order_id', bigint, 'Order number'),
      column('line_no', int, 'Position within the order'),
      column('customer_id', bigint, 'Buyer'),
      column('store_id', int, 'Selling store'),
      column('product_id', bigint, 'Product sold'),
      column('quantity', int, 'Units sold'),
      column('unit_price', money, 'Price of one unit'),
      column('status', varchar(16), 'placed, paid, shipped or cancelled'),
      column('ordered_at', moment, 'When the order was placed'),
      day(),
    ],
  );
  rawOrders.lifecycleDays = 90;

  const customers = table(
    'dimension',
    'Dimensions',
    'dim_customer',
    'One row per customer',
    ['customer_id'],
    [
      column('customer_id', bigint, 'Customer number', required),
      column('customer_name', varchar(64), 'Name on the account', required),
      column('city', varchar(40), 'City of the delivery address'),
      column('tier', varchar(12), 'Loyalty tier', { ...required, default: { kind: 'literal', value: 'standard' } }),
      column('joined_on', date, 'Day of the first purchase'),
    ],
  );
  const products = table(
    'dimension',
    'Dimensions',
    'dim_product',
    'One row per product',
    ['product_id'],
    [
      column('product_id', bigint, 'Product number', required),
      column('sku', varchar(24), 'Stock-keeping code', required),
      column('product_name', varchar(80), 'Name on the shelf', required),
      column('category', varchar(40), 'Merchandise category'),
      column('list_price', money, 'Price before discounts'),
    ],
  );
  products.indexes = [
    { id: newId(), name: 'uq_product_sku', unique: true, parts: [{ columnId: columnId(products, 'sku') }] },
  ];
  const stores = table(
    'dimension',
    'Dimensions',
    'dim_store',
    'One row per store, the web shop included',
    ['store_id'],
    [
      column('store_id', int, 'Store number', required),
      column('store_name', varchar(64), 'Name over the door', required),
      column('region', varchar(24), 'Sales region'),
      column('opened_on', date, 'First day of trade'),
    ],
  );

  const orders = table(
    'fact',
    'Facts',
    'dwd_orders',
    'One row per order',
    ['order_id'],
    [
      column('order_id', bigint, 'Order number', required),
      column('customer_id', bigint, 'Buyer', required),
      column('store_id', int, 'Selling store', required),
      column('status', varchar(16), 'placed, paid, shipped or cancelled'),
      column('amount', money, 'Order total after discounts'),
      column('ordered_at', moment, 'When the order was placed'),
    ],
  );
  // Where Flink reads it when a query on the mirror runs in batch.
  orders.options = {
    flink: { connector: 'filesystem', 'option.path': 'warehouse/dwd_orders', 'option.format': 'json' },
  };
  orders.foreignKeys = [reference(orders, customers), reference(orders, stores)];
  const lines = table(
    'fact',
    'Facts',
    'dwd_order_lines',
    'One row per product in an order',
    ['order_id', 'line_no'],
    [
      column('order_id', bigint, 'Order number', required),
      column('line_no', int, 'Position within the order', required),
      column('product_id', bigint, 'Product sold', required),
      column('quantity', int, 'Units sold'),
      column('line_amount', money, 'Units times price'),
    ],
  );
  lines.foreignKeys = [reference(lines, orders), reference(lines, products)];

  const dailySales = table(
    'aggregate',
    'Reports',
    'dws_store_sales_1d',
    'Sales per store and day',
    ['store_id', 'order_date'],
    [
      column('store_id', int, 'Selling store', required),
      column('order_date', date, 'Day of the orders', required),
      column('order_count', bigint, 'Orders placed'),
      column('sales_amount', total, 'Sum of the order totals'),
    ],
  );
  dailySales.foreignKeys = [reference(dailySales, stores)];
  dailySales.query = {
    kind: 'sql',
    sql: `SELECT store_id, CAST(ordered_at AS DATE) AS order_date, COUNT(*) AS order_count, SUM(amount) AS sales_amount
FROM dwd_orders
WHERE status <> 'cancelled'
GROUP BY store_id, CAST(ordered_at AS DATE)`,
  };
  const regionSales = table(
    'application',
    'Reports',
    'ads_region_sales',
    'Feeds the regional sales dashboard',
    ['region'],
    [
      column('region', varchar(24), 'Sales region', required),
      column('store_count', bigint, 'Stores with sales'),
      column('sales_amount', total, 'Sales to date'),
    ],
  );
  regionSales.query = {
    kind: 'sql',
    sql: `SELECT s.region, COUNT(DISTINCT s.store_id) AS store_count, SUM(d.sales_amount) AS sales_amount
FROM dws_store_sales_1d d
JOIN dim_store s ON s.store_id = d.store_id
GROUP BY s.region`,
  };

  const stream = table(
    'streaming',
    'Real time',
    'orders_stream',
    'Orders as they are placed',
    [],
    [
      column('order_id', bigint, 'Order number'),
      column('customer_id', bigint, 'Buyer'),
      column('store_id', int, 'Selling store'),
      column('status', varchar(16), 'placed, paid, shipped or cancelled'),
      column('amount', money, 'Order total after discounts'),
      column('ordered_at', moment, 'When the order was placed'),
      column('kafka_offset', bigint, 'Position in the topic', {
        metadata: { kind: 'metadata', key: 'offset', virtual: true },
      }),
    ],
  );
  stream.streaming = {
    connector: 'kafka',
    options: {
      topic: 'orders',
      'properties.bootstrap.servers': 'localhost:9092',
      'scan.startup.mode': 'earliest-offset',
      format: 'json',
    },
    watermark: { kind: 'watermark', columnId: columnId(stream, 'ordered_at'), delay: "INTERVAL '5' SECOND" },
  };

  const fields = orders.columns.map(({ name, type, comment = '' }) =>
    column(name, type, comment, {
      links: {
        streaming: { kind: 'link', columnId: columnId(stream, name) },
        offline: { kind: 'link', columnId: columnId(orders, name) },
      },
    }),
  );
  const mirror = table(
    'mirror',
    'Real time',
    'orders_mirror',
    'Orders for queries that run both live and in batch',
    [],
    fields,
  );
  mirror.associations = { streaming: stream.id, offline: orders.id };

  return {
    folders: [...folders.values()],
    tables: [rawOrders, customers, products, stores, orders, lines, dailySales, regionSales, stream, mirror],
  };
}
