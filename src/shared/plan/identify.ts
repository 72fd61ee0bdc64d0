import type { PhysicalColumn, PhysicalTable } from '../dialects/physical.ts';
import type { Id } from '../model/id.ts';
import type { Table } from '../model/table.ts';
import type { Baseline } from './baseline.ts';
import { similarCheck, similarIndex, similarKey } from './equivalence.ts';
import { ignoreCase, keepCase, type Fold } from './names.ts';

interface Item {
  id?: Id;
  name: string;
}

/** Hands out ids to live things, each id and each thing at most once. */
class Claims<Live extends Item> {
  readonly #live: Live[];
  readonly #byName: Map<string, Live>;
  readonly #fold: Fold;
  readonly #ids = new Map<Live, Id>();
  readonly #placed = new Set<Id>();

  constructor(live: Live[], fold: Fold) {
    this.#live = live;
    this.#fold = fold;
    this.#byName = new Map(live.map((item) => [fold(item.name), item]));
  }

  named(name: string): Live | undefined {
    return this.#byName.get(this.#fold(name));
  }

  isFree(name: string): boolean {
    const item = this.named(name);
    return item !== undefined && !this.#ids.has(item);
  }

  isPlaced(id: Id): boolean {
    return this.#placed.has(id);
  }

  claim(id: Id | undefined, item: Live | undefined): void {
    if (id === undefined || !item || this.#placed.has(id) || this.#ids.has(item)) return;
    this.#ids.set(item, id);
    this.#placed.add(id);
  }

  claimFirst(id: Id | undefined, test: (item: Live) => boolean): void {
    if (id === undefined || this.#placed.has(id)) return;
    this.claim(
      id,
      this.#live.find((item) => !this.#ids.has(item) && test(item)),
    );
  }

  identified(): Live[] {
    return this.#live.map((item) => ({ ...item, id: this.#ids.get(item) }));
  }
}

/**
 * Ids whose rename someone else has published since the baseline. Following the baseline's names there would hand
 * one column's values to another.
 */
function renamedAlready(
  wanted: PhysicalColumn[],
  found: PhysicalColumn[],
  live: PhysicalColumn[],
  fold: Fold,
): Set<Id | undefined> {
  const newNames = new Map(wanted.map(({ id, name }) => [id, fold(name)]));
  const renamed = found.filter(({ id, name }) => newNames.has(id) && newNames.get(id) !== fold(name));
  if (renamed.length === 0) return new Set();
  const namesOf = (columns: PhysicalColumn[]): Set<string> => new Set(columns.map(({ name }) => fold(name)));
  const [wantedNames, foundNames, liveNames, vacated] = [
    namesOf(wanted),
    namesOf(found),
    namesOf(live),
    namesOf(renamed),
  ];

  // A swap leaves the same names, so only their order tells.
  const swapped = renamed.filter(({ id }) => vacated.has(newNames.get(id) ?? ''));
  const order = swapped.map(({ id }) => newNames.get(id));
  const isCycle = swapped.every(({ name }) => order.includes(fold(name)));
  const hasSwapped = isCycle && [...liveNames].filter((name) => order.includes(name)).join('\0') === order.join('\0');

  const passedOn = renamed.filter(({ id, name }) => {
    const newName = newNames.get(id) ?? '';
    return liveNames.has(newName) && !foundNames.has(newName) && wantedNames.has(fold(name));
  });
  const chain = passedOn.length > 0 ? swapped.filter(({ name }) => !isCycle && wantedNames.has(fold(name))) : [];
  return new Set([...(hasSwapped ? swapped : []), ...passedOn, ...chain].map(({ id }) => id));
}

export interface Evidence {
  /** The live table as the baseline knows it. */
  found?: PhysicalTable;
  /** For the columns' former names. */
  model?: Table;
  fold: Fold;
}

function identifyColumns(
  wanted: PhysicalColumn[],
  live: PhysicalColumn[],
  { found, model, fold }: Evidence,
): PhysicalColumn[] {
  const known = found?.columns ?? [];
  const isUnmoved = ({ id, name }: PhysicalColumn, at: number): boolean =>
    live[at]?.name === name && (!found || (known[at]?.id === id && known[at]?.name === name));
  if (wanted.length === live.length && wanted.every(isUnmoved))
    return live.map((column, at) => Object.assign({}, column, { id: wanted[at]?.id }));

  const claims = new Claims(live, fold);
  const moved = renamedAlready(wanted, known, live, fold);
  for (const { id, name } of known) if (!moved.has(id)) claims.claim(id, claims.named(name));

  // A former name counts only where the present one is missing, and never for a column known to be someone else's.
  const foreign = new Set(known.flatMap(({ id, name }) => (id === undefined ? fold(name) : [])));
  const formerNames = new Map(model?.columns.map((column) => [column.id, column.formerNames]));
  const holders = new Map(wanted.map(({ id, name }) => [fold(name), id]));
  for (const column of wanted.filter(({ name }) => !claims.named(name))) {
    // The column that now has the name which this one gave up is new, or was itself renamed.
    for (let id = column.id; id !== undefined && !claims.isPlaced(id);) {
      const former = formerNames.get(id)?.findLast((name) => claims.isFree(name) && !foreign.has(fold(name)));
      if (former === undefined) break;
      claims.claim(id, claims.named(former));
      id = holders.get(fold(former));
    }
  }
  for (const { id, name } of wanted) claims.claim(id, claims.named(name));
  return claims.identified();
}

function identifyItems<Live extends Item>(
  wanted: Live[],
  known: Live[],
  live: Live[],
  similar: (one: Live, other: Live) => boolean,
): Live[] {
  if (live.length === 0) return live;
  const claims = new Claims(live, ignoreCase);
  const ids = new Set(wanted.map(({ id }) => id));
  for (const { id, name } of [...known.filter((item) => ids.has(item.id)), ...wanted])
    claims.claim(id, claims.named(name));
  for (const item of wanted) claims.claimFirst(item.id, (candidate) => similar(item, candidate));
  for (const { id, name } of known) claims.claim(id, claims.named(name));
  return claims.identified();
}

/** The live table with the model's ids on whatever the model has, or had when the baseline was made. */
export function identify(wanted: PhysicalTable, live: PhysicalTable, evidence: Evidence): PhysicalTable {
  const { found } = evidence;
  return {
    ...live,
    id: wanted.id,
    columns: identifyColumns(wanted.columns, live.columns, evidence),
    indexes: identifyItems(wanted.indexes, found?.indexes ?? [], live.indexes, similarIndex),
    foreignKeys: identifyItems(wanted.foreignKeys, found?.foreignKeys ?? [], live.foreignKeys, similarKey),
    checks: identifyItems(wanted.checks, found?.checks ?? [], live.checks, similarCheck),
  };
}

/** The baseline of a live table that agrees with the model, as after a pull. */
export function baselineOf(asked: PhysicalTable, live: PhysicalTable): Baseline {
  const names = new Set(live.columns.map(({ name }) => name));
  const fold = asked.columns.every(({ name }) => names.has(name)) ? keepCase : ignoreCase;
  return { asked, found: identify(asked, live, { fold }) };
}
