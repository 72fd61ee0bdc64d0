// Inputs that Formwork reads and does not write.
import { formatType } from '#shared/model/type-text.ts';

const each = (items, write) => items.map(write).join('\n');

export function pdmanerFile(tables) {
  const entities = tables.map(({ id, name, comment, columns, primaryKey, foreignKeys }) => ({
    id,
    defKey: name,
    comment,
    fields: columns.map((column) => ({
      id: column.id,
      defKey: column.name,
      comment: column.comment,
      type: formatType(column.type),
      primaryKey: primaryKey.includes(column.id),
    })),
    correlations: foreignKeys.map((key) => ({
      myField: key.columnIds[0],
      myRows: 'n',
      refEntity: key.tableId,
      refField: key.referencedColumnIds[0],
      refRows: '1',
    })),
  }));
  return JSON.stringify({ entities });
}

export function powerDesignerFile(tables) {
  const pointer = (collection, kind, id) => `<c:${collection}><o:${kind} Ref="${id}"/></c:${collection}>`;
  const object = (kind, { id, name, comment }, body) =>
    `<o:${kind} Id="${id}"><a:Code>${name}</a:Code><a:Comment>${comment}</a:Comment>${body}</o:${kind}>`;
  const column = (one) => object('Column', one, `<a:DataType>${formatType(one.type)}</a:DataType>`);
  const table = (one) => object('Table', one, `<c:Columns>${each(one.columns, column)}</c:Columns>`);
  const references = ({ id, foreignKeys }) =>
    each(
      foreignKeys,
      (key) =>
        `<o:Reference Id="${key.id}">${pointer('ParentTable', 'Table', key.tableId)}${pointer('ChildTable', 'Table', id)}
        <c:Joins><o:ReferenceJoin>${pointer('Object1', 'Column', key.referencedColumnIds[0])}
        ${pointer('Object2', 'Column', key.columnIds[0])}</o:ReferenceJoin></c:Joins></o:Reference>`,
    );
  return `<?xml version="1.0" encoding="UTF-8"?>
    <?PowerDesigner signature="PDM_DATA_MODEL_XML" Target="Hadoop Hive 1.0" ?>
    <Model xmlns:a="attribute" xmlns:c="collection" xmlns:o="object">
    <c:Tables>${each(tables, table)}</c:Tables><c:References>${each(tables, references)}</c:References></Model>`;
}

const rowValues = (row) => [row, `Parcel ${row}; 第${row}项`, (row / 7).toFixed(2), '2024-02-29 12:00:00'];

/** As mysqldump writes it: ten tables, and their rows a hundred to a statement. */
export function dumpFile(rows) {
  const values = Array.from({ length: 100 }, (_, row) => `('${rowValues(row).join("','")}')`).join();
  return each(
    Array.from({ length: 10 }, (_, number) => `\`parcel_${number}\``),
    (name) =>
      `CREATE TABLE ${name} (id bigint, label text, weight decimal(12,2), sent_at datetime) ENGINE=InnoDB;\n` +
      `INSERT INTO ${name} VALUES ${values};\n`.repeat(rows / 1000),
  );
}

export function rowsFile(rows) {
  return `id,label,weight,sent_at\n${Array.from({ length: rows }, (_, row) => rowValues(row).join()).join('\n')}\n`;
}
