import { put, type DocumentChange } from '#shared/documents/change.ts';
import type { Job, JobNode, NodeSettings } from '#shared/job/job.ts';
import { chainOf, columnGap, newNode, rowGap, withErrorHops } from '#shared/job/nodes.ts';
import { newId } from '#shared/model/id.ts';
import type { Table } from '#shared/model/table.ts';
import { madeUp } from './made-up-rows.ts';

export function sampleJobs(tables: Table[]): DocumentChange[] {
  const tableNamed = (name: string): Table => tables.find((table) => table.name === name) as Table;

  /** An input and an output. Without a query of its own, it reads the table's defining one. */
  function load(name: string, from: string, mode: NodeSettings['table-output']['mode'], query?: string): JobNode[] {
    const { id: tableId, columns } = tableNamed(name);
    const fields = columns.map(({ name, type }) => ({ id: newId(), name, type }));
    const source = query ? { query, fields } : { tableId, defined: true };
    return [newNode('table-input', { name: from, ...source }), newNode('table-output', { name, tableId, mode })];
  }

  function transformation(name: string, ...lines: JobNode[][]): Job {
    const chains = lines.map((line) => chainOf('transformation', name, line));
    const nodes = chains.flatMap(({ nodes }, row) => nodes.map((node) => ({ ...node, y: row * rowGap })));
    return { ...(chains[0] as Job), nodes, hops: chains.flatMap(({ hops }) => hops) };
  }

  const orders = `SELECT order_id, customer_id, store_id, status, SUM(quantity * unit_price) AS amount, ordered_at
FROM ods_orders
GROUP BY order_id, customer_id, store_id, status, ordered_at`;
  const lines = `SELECT order_id, line_no, product_id, quantity, quantity * unit_price AS line_amount
FROM ods_orders`;

  const parameters = { orders: '3000' };
  const transformations = [
    transformation(
      'fill_dimensions',
      load('dim_store', 'Make up stores', 'upsert', madeUp.stores),
      load('dim_product', 'Make up products', 'upsert', madeUp.products),
      load('dim_customer', 'Make up customers', 'upsert', madeUp.customers),
    ),
    {
      ...transformation('fill_source', load('ods_orders', 'Make up order lines', 'replace', madeUp.orderLines)),
      parameters,
    },
    transformation(
      'fill_facts',
      load('dwd_orders', 'Total each order', 'upsert', orders),
      load('dwd_order_lines', 'Price each line', 'upsert', lines),
    ),
    transformation(
      'fill_reports',
      load('dws_store_sales_1d', 'Sum by store and day', 'replace'),
      load('ads_region_sales', 'Sum by region', 'replace'),
    ),
  ];
  const job = withErrorHops(
    chainOf('job', 'load_orders', [
      newNode('start'),
      newNode('publish', { name: 'Publish tables' }),
      ...transformations.map(({ id, name }) => newNode('transformation', { name, transformationId: id })),
      newNode('success'),
    ]),
  );
  // A U, with the Dummy inside it.
  // prettier-ignore
  const cells = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [1, 1]];
  const nodes = job.nodes.map((node, index) => {
    const [column = 0, row = 0] = cells[index] ?? [];
    return { ...node, x: column * columnGap, y: row * rowGap };
  });
  const description = 'Publishes the model to the Sandbox, and fills it with three months of made-up orders.';
  return [{ ...job, nodes, description, parameters }, ...transformations].map((document) => put('job', document));
}
