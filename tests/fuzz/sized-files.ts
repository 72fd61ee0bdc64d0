import { strToU8, zipSync } from 'fflate';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const typeText = (depth) => `${'array<'.repeat(depth)}int${'>'.repeat(depth)}`;

/** Builds a file from one function for a column and one for a table. */
const made =
  (column, table, whole = (tables) => tables.join('\n'), typeOf = typeText) =>
  ({ tables = 1, columns = 1, depth = 0 }) =>
    whole(
      times(tables, (at) =>
        table(
          `t${at}`,
          times(columns, (index) => column(`c${index}`, typeOf(depth), `t${at}`)),
        ),
      ),
    );

export function workbookParts(sheetData) {
  return {
    'xl/workbook.xml': strToU8('<workbook><sheets><sheet name="Columns" r:id="s"/></sheets></workbook>'),
    'xl/_rels/workbook.xml.rels': strToU8('<Relationships><Relationship Id="s" Target="sheet.xml"/></Relationships>'),
    'xl/sheet.xml': strToU8(`<worksheet><sheetData>${sheetData}</sheetData></worksheet>`),
  };
}

const escaped = (text) => text.replaceAll('<', '&lt;');
const row = (...cells) => `<row>${cells.map((cell) => `<c t="str"><v>${escaped(cell)}</v></c>`).join('')}</row>`;
const sqlColumn = (name, type) => `${name} ${type}`;
const createTable = (name, columns) => `CREATE TABLE ${name} (${columns.join()});`;
const history = '{"clock":{"a":1},"stamps":{"":["a",1]}}';

/** For each format, a file with so many tables and columns, and types nested so deep. */
export const cases = {
  hive: made(sqlColumn, createTable),
  postgres: made(sqlColumn, createTable, undefined, (depth) => `int${'[]'.repeat(depth)}`),
  fml: made(sqlColumn, (name, columns) => `CREATE DIM TABLE ${name} (${columns.join()});`),
  dbml: made(
    (name, type) => `${name} "${type}"`,
    (name, columns) => `Table ${name} {\n${columns.join('\n')}\n}`,
  ),
  csv: made(
    (name, type, table) => `${table},${name},${type}`,
    (_, columns) => columns.join('\n'),
    (tables) => `Table,Column,Type\n${tables.join('\n')}`,
  ),
  xlsx: made(
    (name, type, table) => row(table, name, type),
    (_, columns) => columns.join(''),
    (tables) => zipSync(workbookParts(row('Table', 'Column', 'Type') + tables.join('')), { level: 1 }),
  ),
  pdmaner: made(
    (defKey, type) => ({ defKey, type }),
    (defKey, fields) => ({ defKey, fields }),
    (entities) => JSON.stringify({ entities }),
  ),
  pdm: made(
    (name, type, table) =>
      `<o:Column Id="${table}${name}"><a:Code>${name}</a:Code><a:DataType>${escaped(type)}</a:DataType></o:Column>`,
    (name, columns) =>
      `<o:Table Id="${name}"><a:Code>${name}</a:Code><c:Columns>${columns.join('')}</c:Columns></o:Table>`,
    (tables) => `<Model>${tables.join('')}</Model>`,
  ),
  bundle: made(
    (name, type) => `{"id":"${name}","name":"${name}","type":${type}}`,
    (name, columns) =>
      `{"id":"${name}","workspaceId":"main","kind":"fact","name":"${name}","columns":[${columns.join()}],"primaryKey":[],"indexes":[],"foreignKeys":[],"checks":[]}`,
    (tables) =>
      `{"bundle":"formwork","version":1,"connections":[],"documents":{"table":[${tables.join()}]},"history":{"table":{${tables.map((_, at) => `"t${at}":${history}`).join()}}}}`,
    (depth) => `${'{"kind":"array","element":'.repeat(depth)}{"kind":"int"}${'}'.repeat(depth)}`,
  ),
};
