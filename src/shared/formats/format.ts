import type { DocumentChange } from '../documents/change.ts';
import type { Finding } from '../model/finding.ts';
import type { Id } from '../model/id.ts';
import type { Table } from '../model/table.ts';
import type { Text } from '../text.ts';
import type { DanglingKey, TableChange } from './absorb.ts';

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
  /** In the encoding that the user chose. Throws if the bytes are not valid in it. */
  text(): string;
}

export interface ImportContext {
  /** The format that the user chose, if any. */
  format?: string;
  /** The model, with the earlier files of the same import applied. */
  existing: Table[];
  workspaceId: Id;
  folderId?: Id;
  views: boolean;
  /** Which side wins where a merge finds that both changed a field. */
  prefer?: 'mine' | 'theirs';
}

export interface Skipped {
  line: number;
  /** Its opening words. */
  statement: string;
  /** `failed` may have cost the user something; `query` is a view that was not asked for. */
  kind: 'failed' | 'query' | 'irrelevant';
  reason: Text;
}

export interface FileContents {
  /** The id of the format that it turned out to be. */
  format: string;
  tables: TableChange[];
  /** Changes to documents other than tables. */
  changes?: DocumentChange[];
  dangling?: DanglingKey[];
  /** Tables that the file would delete. The user confirms each. */
  drops?: { tableId: Id; line: number }[];
  skipped: Skipped[];
  notes: Finding[];
}

export type Reader = (file: SourceFile, context: ImportContext) => FileContents | Promise<FileContents>;

export interface ExportContext {
  title: string;
  /** Every table of the project, for those that the chosen ones refer to. */
  model: Table[];
}

export interface Written {
  content: string | Uint8Array;
  findings: Finding[];
}

export type Writer = (chosen: Table[], context: ExportContext) => Written | Promise<Written>;

/** Readers and writers load on first use, so listing the formats costs nothing. */
export interface Format {
  id: string;
  label: string;
  /** The first is used for exports. */
  extensions: string[];
  reader?: () => Promise<Reader>;
  writer?: () => Promise<Writer>;
}
