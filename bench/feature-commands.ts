import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dumpFile, pdmanerFile, powerDesignerFile, rowsFile } from './feature-files.ts';
import { editedCopy, saveFeatureProject } from './feature-project.ts';

/** Writes the inputs of one shape, and returns its tables. */
export async function writeInputs(folder, shape) {
  const at = (name) => join(folder, name);
  const tables = await saveFeatureProject(at('model.formwork'), shape);
  await editedCopy(at('model.formwork'), at('ann.formwork'), 'displayName');
  await editedCopy(at('model.formwork'), at('bo.formwork'), 'comment');
  writeFileSync(at('model.pdma.json'), pdmanerFile(tables));
  writeFileSync(at('model.pdm'), powerDesignerFile(tables));
  if (shape.rows) {
    writeFileSync(at('dump.sql'), dumpFile(shape.rows));
    writeFileSync(at('rows.csv'), rowsFile(shape.rows));
  }
  return tables;
}

/** By title, in an order in which each finds what it needs. `prepare` is not timed. */
export function commandsIn(folder, shape, [first, last]) {
  const at = (name) => join(folder, name);
  const [model, work] = [at('model.formwork'), at('work.formwork')];
  const reading = (command, ...rest) => ({ args: [...command.split(' '), model, ...rest] });
  const changing = (source, command, ...rest) => ({
    prepare: () => copyFileSync(at(source), work),
    args: [...command.split(' '), work, ...rest],
  });
  const write = (format, file) => reading('export', '--format', format, '--output', at(file));
  const read = (file) => ({ prepare: () => rmSync(work, { force: true }), args: ['import', work, at(file)] });
  const both = (name, format, file) => ({ [`Export ${name}`]: write(format, file), [`Import ${name}`]: read(file) });
  return {
    ...both('PostgreSQL DDL', 'postgres', 'model.sql'),
    ...both('FML', 'fml', 'model.fml'),
    ...both('DBML', 'dbml', 'model.dbml'),
    ...both('CSV', 'csv', 'model.csv'),
    ...both('xlsx', 'xlsx', 'model.xlsx'),
    'Import PDManer': read('model.pdma.json'),
    'Import PowerDesigner': read('model.pdm'),
    'Import a dump of INSERTs': shape.rows && read('dump.sql'),
    'Export the HTML dictionary': write('html', 'model.html'),
    'Export the Markdown dictionary': write('markdown', 'model.md'),
    'Export an SVG diagram': write('svg', 'model.svg'),
    'Export a bundle': {
      args: ['export', at('ann.formwork'), '--format', 'bundle', '--output', at('ann.bundle.json')],
    },
    'Import a bundle': read('ann.bundle.json'),
    'Merge, every table edited by both': {
      ...changing('bo.formwork', 'import', at('ann.bundle.json')),
      check: () => copyFileSync(work, at('merged.formwork')),
    },
    'Undo that merge': changing('merged.formwork', 'undo'),
    'List tables': reading('tables'),
    Check: reading('check'),
    'Submit all': changing('model.formwork', 'submit', '--message', 'All'),
    'Lineage of a column': reading('lineage', `${first}.id`),
    'Bus matrix': reading('planning matrix'),
    'Uses of a standard': reading('planning standard', 'key'),
    'Generate an aggregate table': changing(
      'model.formwork',
      'planning aggregate',
      ...['totals', '--metric', 'total_0', '--by', `${last}.id`],
    ),
    'Run a job, an entry per ten tables': changing('model.formwork', 'run', 'entries'),
    'Run a CSV to CSV transformation': shape.rows && changing('model.formwork', 'run', 'rows'),
  };
}
