import { copyFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Project } from '#main/project/project.ts';
import { update } from '#shared/documents/change.ts';
import { verbatim } from '#shared/text.ts';
import { formwork, race, report, scratch } from './measure.ts';
import { saveProject, usualTables } from './usual-schema.ts';

/** Sets a field of every tenth column of every table. */
async function editApart(path, field) {
  const project = Project.open(path);
  const edited = (column, at) => (at % 10 === 1 ? { ...column, [field]: `${column.name}_${field}` } : column);
  const changes = project.documents
    .all('table')
    .map((table) => update('table', table, { ...table, columns: table.columns.map(edited) }));
  project.edit(verbatim('Edit'), changes);
  await project.close();
}

for (const size of [{ tables: 10 }, { tables: 1000 }, { tables: 10_000 }, { tables: 1, columns: 4990 }]) {
  const folder = scratch();
  const [ann, bo, bundle] = ['ann.formwork', 'bo.formwork', 'ann.bundle.json'].map((name) => join(folder, name));
  const tables = usualTables(size);
  await saveProject(ann, tables);
  copyFileSync(ann, bo);
  await editApart(ann, 'name');
  await editApart(bo, 'comment');
  const copyOfBo = (round) => {
    const path = join(folder, `merge-${round}.formwork`);
    copyFileSync(bo, path);
    return path;
  };
  const write = (format, output) => () => formwork('export', ann, '--format', format, '--output', output);
  const medians = await race({
    'export a bundle': write('bundle', bundle),
    'import into a new project': {
      prepare: (round) => join(folder, `new-${round}.formwork`),
      run: (path) => formwork('import', path, bundle),
    },
    'merge, every table edited by both': { prepare: copyOfBo, run: (path) => formwork('import', path, bundle) },
    'import with nothing new': () => formwork('import', ann, bundle),
    'export the HTML dictionary': write('html', join(folder, 'dictionary.html')),
  });
  const columns = tables.reduce((count, table) => count + table.columns.length, 0);
  report(`${size.tables} tables, ${columns} columns, ${(statSync(bundle).size / 2 ** 20).toFixed(1)} MB`, medians);
}
