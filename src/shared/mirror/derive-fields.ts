import { conversion, isTimestamp } from '../model/conversion.ts';
import { newId } from '../model/id.ts';
import { mirrorSides, type Column, type MirrorSide, type Table } from '../model/table.ts';
import { columnsOf } from './columns.ts';
import { isTimeAttribute, linkTo, withLink, type Sources } from './links.ts';

type Pair = Partial<Record<MirrorSide, Column>>;

/** The column whose type the field takes: the stream's time attribute, or else the one that holds the other's values. */
function modelOf({ streaming, offline }: Pair, sources: Sources): Column | undefined {
  if (!streaming || !offline) return streaming ?? offline;
  if (sources.streaming && isTimeAttribute(sources.streaming, streaming) && isTimestamp(streaming.type))
    return streaming;
  const widens = (from: Column, to: Column): boolean => conversion(from.type, to.type) !== 'lossy';
  return widens(offline, streaming) && !widens(streaming, offline) ? streaming : offline;
}

/** A new field, linked to the columns it is made from. */
export function fieldFrom(name: string, pair: Pair, sources: Sources): Column {
  const comment = pair.offline?.comment ?? pair.streaming?.comment;
  const type = modelOf(pair, sources)?.type ?? { kind: 'string' };
  return mirrorSides.reduce<Column>((field, side) => withLink(field, side, pair[side] && linkTo(pair[side])), {
    id: newId(),
    name,
    type,
    ...(comment && { comment }),
  });
}

/** A linked field for each column that both tables have and the mirror lacks, in the streaming table's order. */
export function sharedFields(mirror: Table, sources: Sources): Column[] {
  const { streaming: stream, offline: table } = sources;
  if (!stream || !table) return [];
  const taken = new Set(mirror.columns.map(({ name }) => name.toLowerCase()));
  return stream.columns.flatMap((streaming) => {
    const offline = columnsOf(table).byName(streaming.name);
    if (!offline || taken.has(offline.name.toLowerCase())) return [];
    taken.add(offline.name.toLowerCase());
    return [fieldFrom(offline.name, { streaming, offline }, sources)];
  });
}
