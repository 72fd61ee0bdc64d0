import { existsSync, realpathSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import type { ExportRequest, ImportReport, ImportRequest } from '#shared/api/transfer.ts';
import type { Collection } from '#shared/documents/collections.ts';
import { FormworkError, messageOf } from '#shared/errors.ts';
import { exportedCollections } from '#shared/formats/registry.ts';
import type { BundleOptions } from '#shared/formats/bundle/bundle.ts';
import { sameName } from '#shared/formats/name-index.ts';
import type { Finding } from '#shared/model/finding.ts';
import { qualifiedName } from '#shared/model/table.ts';
import { countOf } from '#shared/text.ts';
import { projectExtension, type Project } from '../../project/project.ts';
import { m } from '../../transfer/messages.ts';
import { replaceWhole } from '../../whole-files.ts';
import { inputName, readBytes } from './input.ts';
import { decisionData, decisionLines } from './merge-listing.ts';
import { alignColumns, print, withProject, type CommonOptions, type ProjectSession } from './command.ts';

export interface ImportOptions extends CommonOptions, Pick<ImportRequest, 'format' | 'encoding' | 'prefer' | 'views'> {
  workspace?: string;
  allowDrop?: boolean;
  dryRun?: boolean;
  sameName?: BundleOptions['sameName'];
  heading?: Record<string, string>;
}

export interface ExportOptions
  extends
    CommonOptions,
    Pick<ExportRequest, 'format' | 'language'>,
    Partial<Record<(typeof exportedCollections)[number], string[]>> {
  table?: string[];
  folder?: string;
  output?: string;
}

async function readInput(path: string): Promise<ImportRequest['files'][number]> {
  return { name: basename(inputName(path)), bytes: await readBytes(path) };
}

function idOf(project: Project, collection: Collection, name: string): string {
  const known: { id: string; name: string }[] = project.documents.summaries(collection);
  const found = known.find((item) => item.name === name) ?? known.find((item) => sameName(item.name, name));
  if (found) return found.id;
  throw new FormworkError(
    `no-such-${collection}`,
    m.noSuchDocument(
      collection,
      name,
      known.map((item) => item.name),
    ),
  );
}

/** By its name, or where two share one, by a path such as `dwd/orders`. */
function folderAt(project: Project, path: string): string {
  const folders = new Map(project.documents.all('folder').map((folder) => [folder.id, folder]));
  const pathOf = (id: string | undefined): string => {
    const folder = folders.get(id ?? '');
    return folder ? `${pathOf(folder.parentId)}/${folder.name}` : '';
  };
  const ids = [...folders.keys()];
  const exact = ids.filter((id) => sameName(pathOf(id), `/${path}`));
  const [found, another] = exact.length > 0 ? exact : ids.filter((id) => sameName(folders.get(id)?.name ?? '', path));
  if (found && !another) return found;
  throw new FormworkError(
    'no-such-folder',
    m.noSuchDocument(
      'single folder',
      path,
      ids.map((id) => pathOf(id).slice(1)),
    ),
  );
}

function plainFinding({ code, severity, text }: Finding): { code: string; severity: string; message: string } {
  return { code, severity, message: text.en };
}

function reportLines(report: ImportReport, dryRun = false): string[] {
  const { files, tables, documents, drops, skipped, notes } = report;
  const count = (status: string): number => tables.filter((table) => table.status === status).length;
  const formats = [...new Set(files.map((file) => file.format))].join(', ');
  const rows = tables
    .filter((table) => table.status !== 'unchanged')
    .map((table) => [
      table.status,
      qualifiedName(table),
      table.changes.map((change) => change.en).join('; ') || `${table.kind}, ${countOf(table.columnCount, 'column')}`,
    ]);
  const documentRows = documents
    .filter(({ status }) => status !== 'unchanged')
    .map(({ status, name, collection }) => [status, name, collection]);
  const dropRows = drops.map(({ name, file, line, confirmed }) =>
    confirmed
      ? ['dropped', name, `${file}:${line}`]
      : ['kept', name, `${file}:${line} drops it; add --allow-drop to delete it`],
  );
  return [
    ...alignColumns([...rows, ...documentRows, ...dropRows]),
    ...decisionLines(report),
    ...skipped.map(
      ({ file, line, place, statement, reason }) =>
        `skipped ${file} ${place?.en ?? `line ${line}`}: ${statement} (${reason.en})`,
    ),
    ...notes.map(({ text, severity }) => `${severity === 'error' ? severity : 'note'}: ${text.en}`),
    `${dryRun ? 'Would import' : 'Imported'} ${countOf(tables.length, 'table')} as ${formats}: ${count('new')} new, ` +
      `${count('changed')} changed, ${count('unchanged')} unchanged` +
      (formats === 'bundle' ? `, ${count('deleted')} deleted.` : `; ${countOf(skipped.length, 'statement')} skipped.`),
  ];
}

function reportData(report: ImportReport): object {
  const { files, tables, documents, drops, skipped, notes } = report;
  return {
    files: files.map(({ name, format }) => ({ name, format })),
    ...decisionData(report),
    documents,
    tables: tables.map(({ name, schema = null, kind, status, changes }) => ({
      name,
      schema,
      kind,
      status,
      changes: changes.map((change) => change.en),
    })),
    drops: drops.map(({ name, file, line, confirmed }) => ({ table: name, file, line, applied: confirmed })),
    skipped: skipped.map((item) => ({ ...item, place: item.place?.en, reason: item.reason.en })),
    notes: notes.map(plainFinding),
  };
}

export async function importAction(path: string, paths: string[], options: ImportOptions): Promise<void> {
  const { format, encoding, prefer, views, workspace, allowDrop, dryRun } = options;
  const files = await Promise.all(paths.map(readInput));
  const { ImportBlocked, importFiles, planImport, refuseBlocked } = await import('../../transfer/import-files.ts');
  const existed = existsSync(path);
  let report: ImportReport | undefined;
  let empty = false;

  async function run({ project }: ProjectSession): Promise<void> {
    try {
      const workspaceId = workspace && idOf(project, 'workspace', workspace);
      const request: ImportRequest = {
        files,
        format,
        encoding,
        prefer,
        views,
        workspaceId,
        options: { headings: options.heading, sameName: options.sameName },
        drops: allowDrop ? 'all' : [],
      };
      report = dryRun ? (await planImport(project, request)).report : await importFiles(project, request);
      refuseBlocked(report);
    } catch (error) {
      if (error instanceof ImportBlocked) print(options, reportData(error.report), () => decisionLines(error.report));
      throw error;
    } finally {
      empty = project.documents.count('table') === 0;
    }
    print(options, options.json && reportData(report), reportLines.bind(null, report, dryRun));
  }

  try {
    await withProject(path, run, { create: true });
  } finally {
    // A project that was made only for this import does not outlive its failure, or a dry run.
    if (!existed && empty && (dryRun || !report)) rmSync(path);
  }
}

async function writeOutput(path: string, content: string | Uint8Array, project: Project): Promise<void> {
  if (existsSync(path) && (path.endsWith(projectExtension) || realpathSync(path) === realpathSync(project.path))) {
    throw new FormworkError('output-is-project', m.outputIsProject(path));
  }
  try {
    await replaceWhole(path, content);
  } catch (error) {
    throw new FormworkError('cannot-write', m.cannotWrite(path), messageOf(error));
  }
}

export function exportAction(path: string, options: ExportOptions): Promise<void> {
  return withProject(path, async ({ project }) => {
    const { format, table: patterns, folder, language, output } = options;
    const [{ selectTables }, { exportFile }] = await Promise.all([
      import('../../project/select-tables.ts'),
      import('../../transfer/export-file.ts'),
    ]);
    const tableIds = patterns && selectTables(project.documents.summaries('table'), patterns).map((table) => table.id);
    const named = exportedCollections.flatMap((collection) =>
      (options[collection] ?? []).map((name) => ({ collection, id: idOf(project, collection, name) })),
    );
    const [folderId, documents] = [folder && folderAt(project, folder), named.length > 0 ? named : undefined];
    const { content, findings } = await exportFile(project, { format, tableIds, folderId, documents, language });
    if (output) await writeOutput(output, content, project);
    if (options.json) {
      const inline = typeof content === 'string' ? { content } : { base64: Buffer.from(content).toString('base64') };
      return print(
        options,
        { format, ...(output ? { output } : inline), findings: findings.map(plainFinding) },
        () => [],
      );
    }
    if (!output) process.stdout.write(content);
    process.stderr.write(findings.map(({ severity, text, code }) => `${severity}: ${text.en} [${code}]\n`).join(''));
  });
}
