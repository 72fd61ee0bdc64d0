import { exportModel, importFile } from '#tests/support/sheets.ts';
import { race, report } from './measure.ts';
import { usualTables } from './usual-schema.ts';

// Reading and writing in memory, without saving. Ten times the input should take about ten times as long.
const sizes = {
  '1,000 tables of 30 columns': { tables: 1000 },
  '10,000 tables of 30 columns': { tables: 10_000 },
  'one table of 500 columns': { tables: 1, columns: 500 },
  'one table of 5,000 columns': { tables: 1, columns: 5000 },
};

for (const [title, size] of Object.entries(sizes)) {
  const model = usualTables(size);
  const contenders = {};
  for (const format of ['csv', 'xlsx', 'dbml']) {
    let content;
    contenders[`write ${format}`] = async () => void (content = await exportModel(format, model));
    contenders[`read ${format}`] = () => importFile(`model.${format}`, content);
    contenders[`read ${format} over the same tables`] = () =>
      importFile(`model.${format}`, content, { existing: model });
  }
  report(title, await race(contenders));
}
