import type { PhysicalName, PhysicalTable } from '../dialects/physical.ts';
import type { Id } from '../model/id.ts';
import { qualifiedName } from '../model/table.ts';
import { error, warning } from './findings.ts';
import { identify } from './identify.ts';
import { fits, namesInPlay } from './journal.ts';
import { m } from './messages.ts';
import { NameMap } from './names.ts';
import type { Engine, Located, Subject } from './subject.ts';

/** Where a model table outside this publish is, or would land. */
export interface Bystander {
  tableId: Id;
  modelName: string;
  physical: PhysicalName;
  published: boolean;
}

function formerPlaces({ model, wanted }: Subject): PhysicalName[] {
  return (model.formerNames ?? []).toReversed().map((name) => ({ schema: wanted.schema, name }));
}

/** The names under which a subject's live table may be. */
export function candidateNames(subject: Subject): PhysicalName[] {
  return [subject.wanted, ...(subject.baseline ? namesInPlay(subject.baseline) : []), ...formerPlaces(subject)];
}

function findLiveTables(
  subjects: Subject[],
  bystanders: Bystander[],
  live: NameMap<PhysicalTable>,
  { foldTable }: Engine,
): Map<Subject, PhysicalTable> {
  const wantedNames = new NameMap(
    foldTable,
    subjects.map((subject) => [subject.wanted, subject] as const),
  );
  const outside = new NameMap(
    foldTable,
    bystanders.map((bystander) => [bystander.physical, bystander] as const),
  );
  const tables = new Map<Subject, PhysicalTable>();
  const taken = new Set<PhysicalTable>();
  const claim = (subject: Subject, name: PhysicalName): void => {
    const table = live.get(name);
    if (!table || tables.has(subject) || taken.has(table) || outside.get(name)?.published) return;
    tables.set(subject, table);
    taken.add(table);
  };

  for (const subject of subjects) {
    const found = subject.baseline?.found;
    if (!found) continue;
    // A teammate may have published the rename, and given the old name to another table.
    const movedOn = wantedNames.has(found) && !fits(found, live.get(found)) && fits(found, live.get(subject.wanted));
    claim(subject, movedOn ? subject.wanted : found);
  }
  for (const subject of subjects) claim(subject, subject.wanted);
  for (const subject of subjects)
    for (const name of formerPlaces(subject)) if (!outside.has(name)) claim(subject, name);
  return tables;
}

/** Swapped names look the same before and after, so with no baseline nothing says which column is which. */
function swappedColumns({ model, baseline }: Subject): string[] {
  if (baseline || !model.columns.some((column) => column.formerNames)) return [];
  const formerNames = new Map(model.columns.map((column) => [column.name, column.formerNames ?? []]));
  return [...formerNames].flatMap(([name, former]) =>
    former.some((other) => formerNames.get(other)?.includes(name)) ? name : [],
  );
}

function match(subject: Subject, table: PhysicalTable | undefined, { rules, foldColumn }: Engine): Located {
  const { model, baseline } = subject;
  const normalized = rules.normalize?.(subject.wanted, table, model);
  const wanted = normalized?.table ?? subject.wanted;
  const findings = [
    ...subject.findings,
    ...(normalized?.findings ?? []).map((found) => ({ ...found, tableId: model.id })),
  ];
  if (!rules.types.includes(wanted.type) && !findings.some(({ severity }) => severity === 'error')) {
    findings.push(
      error('unsupported-publish-type', model.id, m.noSuchType(qualifiedName(model), m.types[wanted.type])),
    );
  }
  const renames = new Map<string, string>();
  if (!table) return { ...subject, wanted, findings, renames };
  if (Boolean(table.options.server) !== Boolean(wanted.options.server))
    findings.push(error('foreign-table', model.id, m.foreignOrNot(qualifiedName(table))));

  const live = identify(wanted, table, { found: baseline?.found, model, fold: foldColumn });
  const names = new Map(wanted.columns.map(({ id, name }) => [id, name]));
  for (const { id, name } of live.columns) {
    const newName = id === undefined ? name : (names.get(id) ?? name);
    const isSame = rules.ignoresCase === 'all' ? foldColumn(newName) === foldColumn(name) : newName === name;
    if (!isSame) renames.set(name, newName);
  }
  const swapped = swappedColumns(subject);
  if (swapped.length > 0) findings.push(warning('swap-unknown', model.id, m.swapUnknown(swapped)));
  return { ...subject, wanted, findings, live, renames };
}

/** Pairs each subject with its live table: by the baseline, else by its name, else by a former name. */
export function locate(
  subjects: Subject[],
  bystanders: Bystander[],
  live: NameMap<PhysicalTable>,
  engine: Engine,
): Located[] {
  const tables = findLiveTables(subjects, bystanders, live, engine);
  const taken = new Set(tables.values());
  const landed = new NameMap(
    engine.foldTable,
    bystanders.filter(({ published }) => published).map(({ physical, modelName }) => [physical, modelName] as const),
  );
  return subjects.map((subject) => {
    const located = match(subject, tables.get(subject), engine);
    const { model, wanted, findings, baseline } = located;
    const [rival, occupant, place] = [landed.get(wanted), live.get(wanted), qualifiedName(wanted)];
    if (rival !== undefined)
      findings.push(error('name-collision', model.id, m.collision(qualifiedName(model), rival, place)));
    else if (occupant && !taken.has(occupant))
      findings.push(error('name-taken', model.id, m.nameTaken(qualifiedName(located.live ?? model), place)));
    landed.set(wanted, qualifiedName(model));

    const shadow = baseline?.unfinished?.shadow;
    if (!located.live && shadow && live.has(shadow)) {
      findings.push(error('rebuild-orphaned', model.id, m.orphanedCopy(place, qualifiedName(shadow))));
    }
    return located;
  });
}
