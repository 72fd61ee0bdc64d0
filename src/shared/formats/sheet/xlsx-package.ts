import { strToU8, Zip, ZipDeflate } from 'fflate';
import { escapeXml } from '../../diagram/svg.ts';

const openXml = 'http://schemas.openxmlformats.org';
const relationships = `${openXml}/officeDocument/2006/relationships`;
const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Compressing many small pieces one by one is slow. */
const batchLength = 2 ** 18;

export interface Part {
  type: 'worksheet' | 'styles' | 'sharedStrings';
  /** The name of the root element. */
  root: string;
  /** Taken piece by piece, so that a large sheet is never in memory uncompressed. */
  contents: Iterable<string>;
  sheetName?: string;
}

function links(targets: [type: string, path: string][]): string {
  const lines = targets.map(
    ([type, path], at) => `<Relationship Id="rId${at + 1}" Type="${relationships}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${openXml}/package/2006/relationships">${lines.join('')}</Relationships>`;
}

function contentTypes(targets: [type: string, path: string][]): string {
  const lines = targets.map(
    ([type, path]) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const rels = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>';
  return `<Types xmlns="${openXml}/package/2006/content-types">${rels}${lines.join('')}</Types>`;
}

function* spreadsheetXml(root: string, contents: Iterable<string>): Iterable<string> {
  yield `<${root} xmlns="${openXml}/spreadsheetml/2006/main" xmlns:r="${relationships}">`;
  yield* contents;
  yield `</${root}>`;
}

/** Zips the parts, in order, with the files that tie them into a workbook. */
export function xlsxPackage(parts: Part[]): Promise<ArrayBuffer> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk as Uint8Array<ArrayBuffer>);
  });
  function add(path: string, pieces: Iterable<string>): void {
    const file = new ZipDeflate(path, { level: 2 });
    zip.add(file);
    let batch = declaration;
    for (const piece of pieces) {
      batch += piece;
      if (batch.length < batchLength) continue;
      file.push(strToU8(batch));
      batch = '';
    }
    file.push(strToU8(batch), true);
  }

  const pathOf = ({ type }: Part, at: number): string =>
    type === 'worksheet' ? `worksheets/sheet${at + 1}.xml` : `${type}.xml`;
  const targets = parts.map((part, at): [string, string] => [part.type, pathOf(part, at)]);
  const sheets = parts.flatMap(({ sheetName }, at) =>
    sheetName ? `<sheet name="${escapeXml(sheetName)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>` : [],
  );
  add('[Content_Types].xml', [contentTypes([['sheet.main', 'workbook.xml'], ...targets])]);
  add('_rels/.rels', [links([['officeDocument', 'xl/workbook.xml']])]);
  add('xl/_rels/workbook.xml.rels', [links(targets)]);
  add(
    'xl/workbook.xml',
    spreadsheetXml('workbook', ['<bookViews><workbookView/></bookViews><sheets>', ...sheets, '</sheets>']),
  );
  parts.forEach((part, at) => add(`xl/${pathOf(part, at)}`, spreadsheetXml(part.root, part.contents)));
  zip.end();
  return new Blob(chunks).arrayBuffer();
}
