import type { Exported } from '#shared/api/transfer.ts';
import { FormworkError } from '#shared/errors.ts';
import { m } from '#shared/formats/messages.ts';
import { findFormat } from '#shared/formats/registry.ts';
import type { Id } from '#shared/model/id.ts';
import { projectName, type Project } from '../project/project.ts';

export async function exportTables(project: Project, formatId: string, tableIds?: Id[]): Promise<Exported> {
  const format = findFormat(formatId, 'writer');
  const model = project.documents.all('table');
  const wanted = new Set(tableIds);
  const chosen = tableIds ? model.filter((table) => wanted.has(table.id)) : model;
  const [first] = chosen;
  if (!first) throw new FormworkError('nothing-to-export', m.nothingToExport);
  const title = tableIds?.length === 1 ? first.name : projectName(project.path);
  const write = await format.writer();
  const [extension] = format.extensions;
  const fileName = [title, ...(extension === 'sql' ? [format.id] : []), extension].join('.');
  return { fileName, ...(await write(chosen, { title, model })) };
}
