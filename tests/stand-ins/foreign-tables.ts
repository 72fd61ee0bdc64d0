import { readRelation } from './postgres-proxy.ts';
import { refuseIf } from './sql-reader.ts';

/** `OPTIONS (key 'value', …)`, which takes its commas and only the keys that are known. */
export function readOptions(reader, known) {
  const options = {};
  for (const pair of reader.expect('options').group().split()) {
    const key = pair.name();
    refuseIf(!known.includes(key), `invalid option "${key}"`);
    refuseIf(key in options, `option "${key}" provided more than once`);
    options[key] = pair.text();
    pair.end();
  }
  return options;
}

/** What follows `CREATE FOREIGN TABLE`, up to the end of its options. */
export function readForeignTable(reader, knownOptions) {
  const relation = readRelation(reader);
  const columns = reader
    .group()
    .split()
    .map((column) => {
      const quoted = column.next.source;
      const name = column.name();
      const type = column.until('primary key');
      const isKey = column.accept('primary key');
      if (isKey) column.expect('not enforced');
      column.end();
      return { name, quoted, type, isKey };
    });
  const server = reader.expect('server').name();
  return { ...relation, columns, server, options: readOptions(reader, knownOptions) };
}
