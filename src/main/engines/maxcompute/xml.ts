import { XMLBuilder, XMLParser } from 'fast-xml-parser';

const lists = new Set(['Tables.Table', 'Schemas.Schema', 'Instance.Tasks.Task', 'Project.Properties.Property']);

const parser = new XMLParser({
  ignoreAttributes: false,
  ignoreDeclaration: true,
  attributeNamePrefix: '@',
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  // A result or a wide table's schema holds far more escaped characters than the default allows.
  processEntities: { maxTotalExpansions: Infinity, maxExpandedLength: Infinity },
  isArray: (_name, path) => lists.has(String(path)),
});

const builder = new XMLBuilder();

/** An element that may carry attributes. */
export type Element = string | { '#text'?: string; '@Transform'?: string };

export function readXml<Shape>(xml: string): Partial<Shape> {
  return parser.parse(xml) as Partial<Shape>;
}

/** Text is escaped rather than wrapped in CDATA, so `]]>` in SQL needs no care. */
export function writeXml(document: object): string {
  const xml = builder.build(document).replaceAll('\r', '&#13;');
  return `<?xml version="1.0" encoding="utf-8"?>${xml}`;
}

export function textOf(element: Element | undefined): string {
  if (typeof element !== 'object') return element ?? '';
  const text = element['#text'] ?? '';
  return element['@Transform'] === 'Base64' ? Buffer.from(text, 'base64').toString() : text;
}
