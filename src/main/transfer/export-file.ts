import type { Exported, ExportRequest } from '#shared/api/transfer.ts';
import { FormworkError } from '#shared/errors.ts';
import type { DocumentsOf, ExportContext, Format } from '#shared/formats/format.ts';
import { m } from '#shared/formats/messages.ts';
import { findFormat } from '#shared/formats/registry.ts';
import type { Id } from '#shared/model/id.ts';
import type { Folder } from '#shared/model/workspace.ts';
import { projectName, type Project } from '../project/project.ts';
import { Draft } from './draft.ts';

function withSubfolders(folderId: Id | undefined, folders: Folder[]): Set<Id | undefined> {
  const found = new Set(folderId ? [folderId] : []);
  for (const id of found) for (const folder of folders) if (folder.parentId === id) found.add(folder.id);
  return found;
}

function exportContext(project: Project, format: Format, request: ExportRequest): ExportContext {
  const { tableIds, folderId, documents, language = 'en' } = request;
  const wholeProject = !tableIds && !folderId && !documents;
  const { all, entries } = new Draft(project);
  const folders = withSubfolders(folderId, all('folder'));
  const inFolders = folderId ? all('table').filter((table) => folders.has(table.folderId)) : [];
  const ids = new Set([...(tableIds ?? []), ...folders, ...[...inFolders, ...(documents ?? [])].map(({ id }) => id)]);
  const chosen: DocumentsOf = (collection) => all(collection).filter(({ id }) => wholeProject || ids.has(id));

  const { exports = ['table'] } = format;
  const [first, second] = exports.flatMap((collection): { name: string }[] => chosen(collection));
  if (!first) {
    const text = exports[0] === 'table' && wholeProject ? m.nothingToExport : m.nothingChosen(format.id);
    throw new FormworkError('nothing-to-export', text);
  }
  const subject = all('folder').find(({ id }) => id === folderId) ?? (wholeProject || second ? undefined : first);
  const title = subject?.name ?? projectName(project.path);
  return { title, model: all('table'), all, entries, chosen, wholeProject, language };
}

export async function exportFile(project: Project, request: ExportRequest): Promise<Exported> {
  const format = findFormat(request.format, 'writer');
  const write = await format.writer();
  // A bundle's documents and their histories must come from one moment.
  const { title, writing } = project.read(() => {
    const context = exportContext(project, format, request);
    return { title: context.title, writing: write(context.chosen('table'), context) };
  });
  const { extension = format.extensions[0], ...written } = await writing;
  return { fileName: [title, ...(extension === 'sql' ? [format.id] : []), extension].join('.'), ...written };
}
