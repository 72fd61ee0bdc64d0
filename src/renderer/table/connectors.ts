const kafka = ['topic', 'properties.bootstrap.servers', 'properties.group.id'];
const database = ['hostname', 'port', 'username', 'password', 'database-name', 'table-name'];

/** Common Flink connectors, each with the options to offer. Any other may be typed. */
export const connectorOptions: Record<string, string[]> = {
  kafka: [...kafka, 'scan.startup.mode', 'format', 'key.format', 'key.fields', 'value.format'],
  'upsert-kafka': [...kafka, 'key.format', 'value.format'],
  filesystem: ['path', 'format', 'source.monitor-interval'],
  jdbc: ['url', 'table-name', 'username', 'password', 'driver'],
  'mysql-cdc': [...database, 'server-id', 'scan.startup.mode'],
  'postgres-cdc': [...database, 'schema-name', 'slot.name'],
  hologres: ['endpoint', 'dbname', 'tablename', 'username', 'password'],
  'elasticsearch-7': ['hosts', 'index'],
  datagen: ['rows-per-second', 'number-of-rows'],
  print: ['print-identifier'],
  blackhole: [],
};
