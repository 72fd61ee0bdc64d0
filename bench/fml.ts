import { readTableText, tableText } from '#shared/formats/fml/edit-table.ts';
import { readFml } from '#shared/formats/fml/read.ts';
import { writeFml } from '#shared/formats/fml/write.ts';
import { race, report } from './measure.ts';
import { usualTables } from './usual-schema.ts';

const holding = (tables) => (collection) => (collection === 'table' ? tables : []);
const write = (tables) => writeFml(tables, { model: tables, all: holding(tables), wholeProject: true }).content;
const read = (text, existing) =>
  readFml({ name: 'bench.fml', text: () => text }, { existing, all: holding(existing), workspaceId: 'main' });

for (const count of [1000, 10_000]) {
  const tables = usualTables({ tables: count });
  const text = write(tables);
  const medians = await race({
    write: () => write(tables),
    'read into an empty project': () => read(text, []),
    'read again, changing nothing': () => read(text, tables),
  });
  report(`FML, ${count} tables of 30 columns (${(Buffer.byteLength(text) / 1e6).toFixed(1)} MB)`, medians);
}

const nothing = () => undefined;
const scope = { table: nothing, definition: nothing, tableId: nothing, keysOf: nothing, definitionId: nothing };
const keystrokes = [30, 500, 5000].map((columns) => {
  const [table] = usualTables({ tables: 1, columns });
  const shown = tableText(table, scope);
  return [`${columns} columns`, () => readTableText(shown, table, scope)];
});
report('Checking the FML tab after a keystroke', await race(Object.fromEntries(keystrokes)));
