import { deepEqual } from 'fast-equals';
import { sameDefault } from '../dialects/defaults.ts';
import type { PhysicalColumn, PhysicalForeignKey, PhysicalName, PhysicalTable } from '../dialects/physical.ts';
import { isText } from '../model/conversion.ts';
import type { Id } from '../model/id.ts';
import { qualifiedName, type Options } from '../model/table.ts';
import type { Text } from '../text.ts';
import { indexColumns, withColumnsRenamed } from './apply.ts';
import { Arbiter, type Aspect, type Sides } from './arbiter.ts';
import * as aspects from './aspects.ts';
import { error } from './findings.ts';
import { m } from './messages.ts';
import { NameMap, nameKey, nameOf, spareName } from './names.ts';
import type { Compared, Engine, Located } from './subject.ts';

/** The four forms of a table, or of something in it. */
type Forms<Value> = Sides<Value> & { renamed: Value };

function narrow<Whole, Part>({ wanted, live, renamed, base }: Forms<Whole>, pick: (whole: Whole) => Part): Forms<Part> {
  return {
    wanted: pick(wanted),
    live: pick(live),
    renamed: pick(renamed),
    base: base && { asked: pick(base.asked), found: pick(base.found) },
  };
}

export function byId<Item extends { id?: Id }>(items: Item[] = []): Map<Id | undefined, Item> {
  return new Map(items.filter(({ id }) => id !== undefined).map((item) => [item.id, item]));
}

/** The forms of each thing that the model and the live table share. */
function formsFinder<Item extends { id?: Id }>(forms: Forms<Item[]>): (wanted: Item) => Forms<Item> | undefined {
  const { live, renamed, base } = narrow(forms, byId);
  return (wanted) => {
    const [now, next, asked, found] = [live, renamed, base?.asked, base?.found].map((items) => items?.get(wanted.id));
    return now && next && { wanted, live: now, renamed: next, base: asked && found && { asked, found } };
  };
}

/** Options that only the live side has are the engine's defaults or someone's tuning, and stay. */
function mergeOptions(arbiter: Arbiter, prefix: string, label: (name: string) => Text, forms: Forms<Options>): Options {
  const merged = { ...forms.live };
  for (const name of new Set([...Object.keys(forms.wanted), ...Object.keys(forms.base?.asked ?? {})])) {
    const value = arbiter.choose(
      `${prefix}option:${name}`,
      () => label(name),
      name.startsWith('partition') ? aspects.expression : aspects.words,
      narrow(forms, (options) => options[name]),
    );
    if (value === undefined) delete merged[name];
    else merged[name] = value;
  }
  return merged;
}

const columnFields = Object.keys(aspects.columnAspects) as (keyof typeof aspects.columnAspects)[];

function mergeColumn(arbiter: Arbiter, forms: Forms<PhysicalColumn>, { dialect }: Engine): PhysicalColumn {
  const { wanted, live, renamed } = forms;
  const prefix = `column:${wanted.id}:`;
  let goal = renamed;
  for (const field of columnFields) {
    if (wanted[field] === live[field]) continue;
    const isSameDefault =
      field === 'default' && sameDefault(wanted.default, live.default, dialect.readType(live.type).type);
    if (isSameDefault && wanted.type === live.type) continue;
    const aspect = aspects.columnAspects[field] as Aspect<unknown>;
    const label = (): Text => m.columnField(wanted.name, m.fields[field]);
    const value = arbiter.choose(
      prefix + field,
      label,
      aspect,
      narrow(forms, (column) => column[field]),
    );
    if (value !== goal[field]) goal = { ...goal, [field]: value };
  }
  if (!wanted.options && !live.options) return goal;

  // A collation or an ON UPDATE means nothing to a type of another family.
  const [from, to] = goal.type === live.type ? [] : [live, goal].map(({ type }) => dialect.readType(type).type);
  if (from && to && from.kind !== to.kind && !(isText(from) && isText(to))) return { ...goal, options: wanted.options };
  const label = (name: string): Text => m.columnField(wanted.name, m.option(name));
  const options = mergeOptions(
    arbiter,
    prefix,
    label,
    narrow(forms, (column) => column.options ?? {}),
  );
  return deepEqual(options, live.options ?? {}) ? goal : { ...goal, options };
}

function mergeColumns(arbiter: Arbiter, forms: Forms<PhysicalColumn[]>, engine: Engine): PhysicalColumn[] {
  const formsOf = formsFinder(forms);
  const published = byId(forms.base?.found);
  const merged = forms.wanted.map((wanted) => {
    const shared = formsOf(wanted);
    if (shared) return mergeColumn(arbiter, shared, engine);
    const name = `column:${wanted.id}`;
    if (published.has(wanted.id) && arbiter.isSettled(name)) arbiter.missing(name, m.column(wanted.name), wanted.type);
    return arbiter.prevail(name, wanted);
  });

  // A column that the model never had stays where it is, after the same neighbour.
  const kept = byId(merged);
  const followers = new Map<Id | undefined, PhysicalColumn[]>();
  let neighbour: Id | undefined;
  for (const column of forms.renamed) {
    if (kept.has(column.id)) neighbour = column.id;
    if (column.id !== undefined) continue;
    arbiter.extra(`extra:column:${column.name}`, m.column(column.name), column.type, false);
    followers.set(neighbour, [...(followers.get(neighbour) ?? []), column]);
  }
  if (followers.size === 0) return merged;
  const trailing = followers.get(neighbour) ?? [];
  followers.delete(neighbour);
  const columns = [
    ...(followers.get(undefined) ?? []),
    ...merged.flatMap((column) => [column, ...(followers.get(column.id) ?? [])]),
  ];
  // Nothing is wedged in before what already ends the table: not every engine could do that.
  const end = columns.findLastIndex(({ id }) => id === neighbour) + 1;
  const all = columns.toSpliced(end, 0, ...trailing);
  return [...all.filter((column) => !column.partition), ...all.filter((column) => column.partition)];
}

interface ItemKind<Item> {
  name: 'index' | 'key' | 'check';
  aspect: Aspect<Item>;
  label(name: string): Text;
  /** Ids of those that the model leaves unnamed. They keep whatever name they have. */
  unnamed: Set<Id | undefined>;
  /** What becomes of one that only the database has, unless it is drift. */
  fate(item: Item): 'stays' | 'goes' | undefined;
}

function mergeItems<Item extends { id?: Id; name: string }>(
  arbiter: Arbiter,
  kind: ItemKind<Item>,
  forms: Forms<Item[]>,
): Item[] {
  if (forms.wanted.length + forms.live.length === 0) return [];
  const formsOf = formsFinder(forms);
  const [asked, found] = [byId(forms.base?.asked), byId(forms.base?.found)];
  const merged = forms.wanted.flatMap((wanted) => {
    const name = `${kind.name}:${wanted.id}`;
    const shared = formsOf(wanted);
    if (shared) {
      const named = kind.unnamed.has(wanted.id)
        ? narrow(shared, (item) => ({ ...item, name: shared.live.name }))
        : shared;
      return arbiter.choose(name, () => kind.label(shared.live.name), kind.aspect, named);
    }
    const before = arbiter.isSettled(name) ? asked.get(wanted.id) : undefined;
    // It was asked for and never reported: the engine does not keep such things.
    if (before && !found.has(wanted.id) && kind.aspect.same(before, wanted)) return [];
    if (before && found.has(wanted.id)) arbiter.missing(name, kind.label(wanted.name), kind.aspect.show(wanted));
    return arbiter.prevail(name, wanted);
  });
  const familiar = new Set(forms.base?.found.map(({ name }) => name));
  const extras = forms.renamed.filter((item) => {
    if (item.id !== undefined) return false;
    const [name, fate] = [`extra:${kind.name}:${item.name}`, kind.fate(item)];
    if (fate) return fate === 'stays';
    return (
      (familiar.has(item.name) && !arbiter.hadDrifted(name)) ||
      arbiter.extra(name, kind.label(item.name), kind.aspect.show(item), true)
    );
  });
  return [...merged, ...extras];
}

function mergeTable(arbiter: Arbiter, { model }: Located, forms: Forms<PhysicalTable>, engine: Engine): PhysicalTable {
  const { live, renamed } = forms;
  const choose = <Value>(
    name: string,
    label: Text,
    aspect: Aspect<Value>,
    pick: (table: PhysicalTable) => Value,
  ): Value => arbiter.choose(name, () => label, aspect, narrow(forms, pick));
  const columns = mergeColumns(
    arbiter,
    narrow(forms, (table) => table.columns),
    engine,
  );
  const kept = byId(columns);
  const dropped = new Set(live.columns.flatMap(({ id, name }) => (id === undefined || kept.has(id) ? [] : name)));
  const unnamed = new Set(
    [...model.indexes, ...model.foreignKeys, ...model.checks].flatMap(({ id, name }) => (name ? [] : id)),
  );
  const losesColumn = (names: string[] = []): 'goes' | undefined =>
    names.some((name) => dropped.has(name)) ? 'goes' : undefined;
  const liveIndexes = new Map(live.indexes.map((index) => [index.name, indexColumns(index)]));
  const liveKeys = new Map(live.foreignKeys.map((key) => [key.name, key.columns]));
  // MySQL makes an index for each foreign key, under the key's name, and leaves it behind when the key goes.
  const keyIndexFate = (name: string): 'stays' | 'goes' | undefined => {
    const key = renamed.foreignKeys.find((candidate) => candidate.name === name);
    if (!key) return forms.wanted.foreignKeys.some((wanted) => wanted.name === name) ? 'stays' : undefined;
    return foreignKeys.some((goal) => goal.name === name && deepEqual(goal.columns, key.columns)) ? 'stays' : 'goes';
  };
  const foreignKeys = mergeItems(
    arbiter,
    {
      name: 'key',
      aspect: aspects.foreignKey,
      label: m.foreignKey,
      unnamed,
      fate: ({ name }) => losesColumn(liveKeys.get(name)),
    },
    narrow(forms, (table) => table.foreignKeys),
  );

  return {
    ...renamed,
    columns,
    comment: choose('comment', m.fields.comment, aspects.words, (table) => table.comment),
    lifecycleDays: choose('lifecycle', m.lifecycle, aspects.days, (table) => table.lifecycleDays),
    options: mergeOptions(
      arbiter,
      '',
      m.option,
      narrow(forms, (table) => table.options),
    ),
    primaryKey: losesColumn(live.primaryKey?.columns)
      ? arbiter.prevail('primaryKey', forms.wanted.primaryKey)
      : choose('primaryKey', m.primaryKey, aspects.primaryKey, (table) => table.primaryKey),
    indexes: mergeItems(
      arbiter,
      {
        name: 'index',
        aspect: aspects.index,
        label: m.index,
        unnamed,
        fate: ({ name }) => losesColumn(liveIndexes.get(name)) ?? keyIndexFate(name),
      },
      narrow(forms, (table) => table.indexes),
    ),
    foreignKeys,
    checks: mergeItems(
      arbiter,
      { name: 'check', aspect: aspects.check, label: m.check, unnamed, fate: () => undefined },
      narrow(forms, (table) => table.checks),
    ),
  };
}

/** Points a live foreign key at the names that this publish gives its table and columns. */
export function keyFollower(all: Located[], { foldTable }: Engine): <Key extends PhysicalForeignKey>(key: Key) => Key {
  const byLiveName = new NameMap(
    foldTable,
    all.flatMap((located) => (located.live ? [[located.live, located] as const] : [])),
  );
  return (key) => {
    const parent = byLiveName.get(key.table);
    if (!parent) return key;
    return {
      ...key,
      table: nameOf(parent.wanted),
      referencedColumns: key.referencedColumns.map((name) => parent.renames.get(name) ?? name),
    };
  };
}

/** A generated name may still be held by an index or key of a table that has since been renamed. */
function withFreeNames(all: Located[], { rules }: Engine): Located[] {
  const itemsOf = (table?: PhysicalTable): { id?: Id; name: string }[] =>
    table ? [...table.indexes, ...table.foreignKeys, ...table.checks] : [];
  const holders = new Map(
    all.flatMap(({ live }) =>
      itemsOf(live).map(({ id, name }) => [nameKey({ schema: live?.schema, name }), id] as const),
    ),
  );
  return all.map((located) => {
    const { wanted, model } = located;
    const key = (name: string): string => nameKey({ schema: wanted.schema, name });
    const clashes = ({ id, name }: { id?: Id; name: string }): boolean => (holders.get(key(name)) ?? id) !== id;
    if (!itemsOf(wanted).some(clashes)) return located;
    const named = new Set(
      [...model.indexes, ...model.foreignKeys, ...model.checks].flatMap(({ id, name }) => (name ? id : [])),
    );
    const free = <Item extends { id?: Id; name: string }>(item: Item): Item => {
      if (!clashes(item) || named.has(item.id ?? '')) return item;
      return { ...item, name: spareName(item.name, 'n', rules.nameBytes, (name) => clashes({ id: item.id, name })) };
    };
    return {
      ...located,
      wanted: {
        ...wanted,
        indexes: wanted.indexes.map(free),
        foreignKeys: wanted.foreignKeys.map(free),
        checks: wanted.checks.map(free),
      },
    };
  });
}

function compareOne(
  located: Located,
  arbiter: Arbiter,
  follow: ReturnType<typeof keyFollower>,
  engine: Engine,
): Pick<Compared, 'goal' | 'renamed'> {
  const { wanted, live, baseline, renames } = located;
  if (!live) {
    if (baseline && !baseline.unfinished)
      arbiter.missing('table', m.table(qualifiedName(baseline.found)), wanted.name, false);
    return { goal: wanted };
  }
  const name: PhysicalName = nameKey(live, engine.foldTable) === nameKey(wanted, engine.foldTable) ? live : wanted;
  const own = withColumnsRenamed(live, renames);
  const renamed = { ...own, schema: name.schema, name: name.name, foreignKeys: own.foreignKeys.map(follow) };
  if (live.type !== wanted.type) return { renamed, goal: wanted };

  const forms = { wanted, live, renamed, base: baseline?.found.type === live.type ? baseline : undefined };
  if (wanted.type === 'table') return { renamed, goal: mergeTable(arbiter, located, forms, engine) };
  const unchanged = { ...live, schema: name.schema, name: name.name };
  return {
    renamed: unchanged,
    goal: arbiter.choose('query', () => m.definition, aspects.view, { ...forms, renamed: unchanged }),
  };
}

/** The three-way comparison: what each table is to become, and what someone else changed. */
export function compare(located: Located[], overwrite: string[] | 'all', engine: Engine): Compared[] {
  const chosen = new Set(overwrite === 'all' ? [] : overwrite);
  const follow = keyFollower(located, engine);
  return withFreeNames(located, engine).map((one) => {
    const { model } = one;
    const arbiter = new Arbiter(model.id, one.baseline, (key) => overwrite === 'all' || chosen.has(key));
    const { goal, renamed } = compareOne(one, arbiter, follow, engine);
    const findings = [...one.findings];
    const names = new Set<string>();
    for (const { id, name } of goal.columns) {
      const folded = engine.foldColumn(name);
      const isStranger =
        names.has(folded) &&
        goal.columns.some((other) => other.id === undefined && engine.foldColumn(other.name) === folded);
      if (isStranger)
        findings.push({ ...error('name-taken', model.id, m.columnTaken(qualifiedName(goal), name)), itemId: id });
      names.add(folded);
    }
    return { ...one, findings, goal, renamed, drift: arbiter.drift, aspects: arbiter.aspects };
  });
}
