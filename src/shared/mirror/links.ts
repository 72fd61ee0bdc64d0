import { conversion, isCastable, isTimestamp, type Conversion } from '../model/conversion.ts';
import type { Finding } from '../model/finding.ts';
import type { Id } from '../model/id.ts';
import { isOffline, mirrorSides, qualifiedName } from '../model/table.ts';
import type { Column, FieldLink, FindTable, MirrorSide, Table, TableKind } from '../model/table.ts';
import { formatType } from '../model/type-text.ts';
import { columnsOf } from './columns.ts';
import { expressionProblem } from './expression.ts';
import { m } from './messages.ts';

/** The associated tables that exist. */
export type Sources = Partial<Record<MirrorSide, Table>>;

export type LinkQuality = Conversion | 'expression' | 'broken' | 'unlinked';

export interface ResolvedLink {
  quality: LinkQuality;
  /** The source's columns that the field reads. */
  columns: Column[];
  /** The link hands on the stream's time attribute, which a cast would turn into a plain timestamp. */
  carriesTime?: boolean;
  problem?: Pick<Finding, 'code' | 'severity' | 'text'>;
}

export function fitsSide(kind: TableKind, side: MirrorSide): boolean {
  return side === 'streaming' ? kind === 'streaming' : isOffline(kind);
}

export function sourcesOf(mirror: Table, findTable: FindTable): Sources {
  const sources: Sources = {};
  for (const side of mirrorSides) {
    const id = mirror.associations?.[side];
    const table = id === undefined ? undefined : findTable(id);
    if (table) sources[side] = table;
  }
  return sources;
}

export function linkTo(column: Pick<Column, 'id'>): FieldLink {
  return { kind: 'link', columnId: column.id };
}

export function withLink(field: Column, side: MirrorSide, link: FieldLink | undefined): Column {
  const { links: { [side]: old, ...others } = {}, ...rest } = field;
  const links = link ? { ...others, [side]: link } : others;
  return Object.keys(links).length > 0 ? { ...rest, links } : rest;
}

export function linkedColumnIds(link: FieldLink | undefined): Id[] {
  const ids = [link?.columnId, ...(link?.reads ?? []).map(({ columnId }) => columnId)];
  return [...new Set(ids)].filter((id) => id !== undefined);
}

/** Event time, which has the watermark, or processing time. */
export function isTimeAttribute(table: Table, column: Column): boolean {
  return table.streaming?.watermark?.columnId === column.id || /^\s*proctime\s*\(/i.test(column.computed?.sql ?? '');
}

function resolveColumn(field: Column, side: MirrorSide, source: Table, column: Column): ResolvedLink {
  const columns = [column];
  const quality = conversion(column.type, field.type);
  const carriesTime = side === 'streaming' && isTimestamp(field.type) && isTimeAttribute(source, column);
  if (quality === 'exact') return { quality, columns, carriesTime };
  const from = formatType(column.type);
  if (carriesTime) {
    const text = m.timeAttributeType(field.name, from);
    return { quality, columns, carriesTime, problem: { code: 'mirror-time-type', severity: 'warning', text } };
  }
  if (quality === 'cast') return { quality, columns };
  const words = [field.name, formatType(field.type), `${source.name}.${column.name}`, from] as const;
  return isCastable(column.type, field.type)
    ? { quality, columns, problem: { code: 'mirror-lossy-link', severity: 'warning', text: m.lossy(...words) } }
    : {
        quality: 'broken',
        columns,
        problem: { code: 'mirror-no-cast', severity: 'error', text: m.notCastable(...words) },
      };
}

/** What a field takes from one side, and how well. */
export function resolveLink(field: Column, side: MirrorSide, source: Table): ResolvedLink {
  const link = field.links?.[side];
  if (!link) {
    const text = m.unlinked(field.name, qualifiedName(source));
    return { quality: 'unlinked', columns: [], problem: { code: 'mirror-unlinked', severity: 'warning', text } };
  }
  const columns = linkedColumnIds(link).flatMap((id) => columnsOf(source).byId(id) ?? []);
  if (link.expression !== undefined) {
    const problem = expressionProblem(field.name, link, source);
    return { quality: problem?.severity === 'error' ? 'broken' : 'expression', columns, problem };
  }
  if (columns[0]) return resolveColumn(field, side, source, columns[0]);
  const text = m.columnGone(field.name, qualifiedName(source));
  return { quality: 'broken', columns, problem: { code: 'mirror-column-gone', severity: 'error', text } };
}
