import { bindExpression } from '#shared/mirror/expression.ts';
import { emptyTable } from '#shared/model/table.ts';
import { parseType } from '#shared/model/type-text.ts';

/** A table whose ids are its names. Columns are given as `{ name: type }`. */
export function tableOf(kind, name, columns, more = {}) {
  const list = Object.entries(columns).map(([id, type]) => ({ id, name: id, type: parseType(type) }));
  return emptyTable({ id: name, workspaceId: 'main', kind, name, columns: list, ...more });
}

export function catalogOf(named) {
  const tables = Object.values(named);
  return { tables, findTable: (id) => tables.find((table) => table.id === id) };
}

/** A mirror with every sort of link, over two CSV files in a folder. */
export function payments(folder = '/data') {
  const streaming = tableOf(
    'streaming',
    'pay_stream',
    { payId: 'int', cents: 'bigint', settled: 'boolean', city: 'string', points: 'double', ts: 'timestamp(3)' },
    {
      streaming: {
        connector: 'filesystem',
        options: { path: `${folder}/stream`, format: 'csv' },
        watermark: { kind: 'watermark', columnId: 'ts', delay: "INTERVAL '5' SECOND" },
      },
    },
  );
  const offline = tableOf(
    'fact',
    'dwd_payments',
    {
      id: 'bigint',
      amount: 'decimal(10,2)',
      settled: 'smallint',
      city: 'varchar(20)',
      points: 'decimal(4,1)',
      paid_at: 'timestamp(6)',
    },
    { options: { flink: { connector: 'filesystem', 'option.path': `${folder}/offline`, 'option.format': 'csv' } } },
  );
  const mirror = tableOf(
    'mirror',
    'payments',
    {
      id: 'bigint',
      amount: 'decimal(12,2)',
      settled: 'boolean',
      city: 'varchar(40)',
      points: 'int',
      paid_at: 'timestamp(3)',
      note: 'string',
    },
    { associations: { streaming: streaming.id, offline: offline.id } },
  );
  ['payId', 'cents / 100.0', 'settled', 'city', 'points', 'ts'].forEach((source, index) => {
    const field = mirror.columns[index];
    field.links = { streaming: bindExpression(source, streaming), offline: bindExpression(field.name, offline) };
  });
  return { streaming, offline, mirror };
}
