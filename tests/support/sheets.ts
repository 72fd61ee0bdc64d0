import fc from 'fast-check';
import { findFormat, formatOf } from '#shared/formats/registry.ts';
import { sourceFile } from '#shared/formats/source-file.ts';
import { emptyTable, offlineKinds, qualifiedName } from '#shared/model/table.ts';
import { parseType } from '#shared/model/type-text.ts';

/** Imports a file into a model held in memory. `model` holds the file's tables. */
export async function importFile(
  name,
  content,
  { existing = [], diagrams = [], headings = undefined, encoding = undefined } = {},
) {
  const file = sourceFile(name, typeof content === 'string' ? new TextEncoder().encode(content) : content, encoding);
  const read = await formatOf(file, undefined).reader();
  const all = (collection) => ({ table: existing, diagram: diagrams })[collection] ?? [];
  const contents = await read(file, { existing, all, options: { headings }, workspaceId: 'main', views: false });
  const model = contents.tables.map(({ after }) => after);
  const table = (wanted) => model.find((one) => qualifiedName(one) === wanted);
  const column = (tableName, wanted) => table(tableName).columns.find((one) => one.name === wanted);
  const messages = contents.notes.map(({ text }) => text.en);
  return {
    ...contents,
    model,
    table,
    column,
    messages,
    unchanged: contents.tables.every(({ before, after }) => before === after),
  };
}

export async function exportModel(format, model, language = 'en') {
  const write = await findFormat(format, 'writer').writer();
  return (await write(model, { model, title: 'model', language })).content;
}

const awkward = fc.string({
  unit: fc.constantFrom(...`ab=+-@'"\\,;.仓\`<& \t\n`, '_x0041_', '\r\n', '😀'),
  minLength: 1,
  maxLength: 6,
});
const name = fc.oneof(
  fc.constantFrom('name', 'type', 'note', 'table', 'comment', 'indexes', 'id'),
  awkward.map((text) => text.replace(/\s/g, '_')),
);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const flag = maybe(fc.constant(true));
const types = [
  'bigint',
  'string',
  'varchar(20)',
  'decimal(18,2)',
  'decimal',
  'timestamp(3)',
  'map<string,array<int>>',
  'struct<a:int,b:date>',
];
const defaults = fc.oneof(
  fc
    .oneof(awkward, fc.constantFrom('', '007', '-1', '9007199254740993', 'NULL', 'true'))
    .map((value) => ({ kind: 'literal', value })),
  fc.constantFrom({ kind: 'now' }, { kind: 'sql', sql: "-abs(1) || 'x'" }),
);
const check = { kind: 'sql', sql: "1 <> '2'", dialect: 'postgres' };

/** Tables with awkward names and texts. `whole` adds what only a lossless format can hold. */
export function arbitraryModel(whole) {
  const column = fc.record({
    name,
    type: fc.constantFrom(...types).map(parseType),
    comment: maybe(awkward),
    notNull: flag,
    autoIncrement: flag,
    default: maybe(defaults),
    ...(whole && {
      displayName: maybe(awkward),
      partition: flag,
      nativeTypes: maybe(fc.constant({ mysql: 'int unsigned' })),
      computed: maybe(fc.constant(check)),
    }),
  });
  const picks = fc.uniqueArray(fc.nat(3), { maxLength: 2 });
  const table = fc.record({
    name,
    schema: maybe(fc.constantFrom('sales', 'Stock')),
    comment: maybe(awkward),
    columns: fc.uniqueArray(column, { selector: (one) => one.name, maxLength: 4 }),
    key: picks,
    index: picks,
    reference: fc.tuple(picks, fc.nat(2), maybe(fc.constant('link')), maybe(fc.constant('cascade'))),
    checked: flag,
    ...(whole && {
      kind: fc.constantFrom(...offlineKinds),
      displayName: maybe(awkward),
      lifecycleDays: maybe(fc.integer({ min: 1, max: 9999 })),
    }),
  });
  return fc.uniqueArray(table, { selector: qualifiedName, minLength: 1, maxLength: 3 }).map((drafts) => {
    const columnsOf = (at) =>
      drafts[at].columns
        .map((one, position) => ({ ...one, id: `t${at}c${position}` }))
        .sort((one, other) => !!one.partition - !!other.partition);
    const ids = (at, positions) => positions.flatMap((position) => columnsOf(at)[position]?.id ?? []);
    return drafts.map(({ key, index, reference: [from, to, keyName, onDelete], checked, ...fields }, at) => {
      const parent = to % drafts.length;
      const [columnIds, referencedColumnIds] = [ids(at, from), ids(parent, from)];
      const isLinked = columnIds.length > 0 && columnIds.length === referencedColumnIds.length;
      const parts = ids(at, index).map((columnId) => ({ columnId }));
      return emptyTable({
        id: `t${at}t`,
        workspaceId: 'main',
        kind: 'source',
        ...fields,
        columns: columnsOf(at),
        primaryKey: ids(at, key),
        indexes: parts.length > 0 ? [{ id: `t${at}i`, parts, unique: checked, name: keyName }] : [],
        foreignKeys: isLinked
          ? [{ id: `t${at}k`, name: keyName, columnIds, tableId: `t${parent}t`, referencedColumnIds, onDelete }]
          : [],
        checks: checked ? [{ id: `t${at}x`, condition: check }] : [],
      });
    });
  });
}
