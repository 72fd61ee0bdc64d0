import type { AnyDocument } from '../../documents/collections.ts';
import type { Pair } from '../../documents/merge-history.ts';
import { isItemList, valueAt, type Item } from '../../documents/patch.ts';
import { itemsIn, replaceIds } from '../../documents/references.ts';
import type { Entry, History } from '../../documents/stamps.ts';
import type { Id } from '../../model/id.ts';

/** Answers whether two documents of one name are the same thing. */
export type IsSame = (theirs: Entry, documents: Pair<AnyDocument>) => boolean;

const folded = (name: unknown): string => (typeof name === 'string' ? name.toLowerCase() : '');

/**
 * Each project keeps its own ids, because its versions and baselines hang on them. A match is remembered as aliases,
 * which travel, so that the teammate is not asked again.
 */
class Identities {
  /** From the bundle's ids to this project's. */
  readonly ids = new Map<Id, Id>();
  readonly #mine: Map<Id, Entry>;
  readonly #theirs: Map<Id, Entry>;

  constructor(mine: Map<Id, Entry>, theirs: Entry[]) {
    this.#mine = mine;
    this.#theirs = new Map(theirs.map((entry) => [entry.id, entry]));
  }

  #local(id: Id): Id {
    return this.ids.get(id) ?? id;
  }

  #isStranger(id: Id): boolean {
    return !this.#mine.has(id) && !this.ids.has(id);
  }

  followAliases(): void {
    const earlier = new Map<Id, Id>();
    for (const { id, history } of this.#mine.values()) {
      const aliases = Object.entries(history.aliases ?? {});
      // Whoever has both under separate ids has chosen to keep both.
      if (this.#theirs.has(id) || aliases.some(([foreign]) => this.#mine.has(foreign))) continue;
      for (const [foreign, local] of aliases) earlier.set(foreign, local);
    }
    const claimed = new Set<Id>();
    for (const { id, history } of this.#theirs.values()) {
      const aliases = Object.entries(history.aliases ?? {}).map(
        ([other, own]) => [own, earlier.get(other) ?? other] as const,
      );
      const candidates = [earlier.get(id), ...aliases.map(([own, local]) => (own === id ? local : undefined))];
      const mine = candidates.map((local) => this.#mine.get(local ?? '')).find((entry) => entry !== undefined);
      if (!mine || this.#mine.has(id) || this.#theirs.has(mine.id) || claimed.has(mine.id)) continue;
      claimed.add(mine.id);
      const stamped = Object.keys(mine.history.stamps).flatMap((key) => key.split('/'));
      const known = new Set([mine.id, ...itemsIn(mine.document).map((item) => item.id), ...stamped]);
      for (const [own, local] of aliases) if (known.has(local)) this.ids.set(own, local);
      for (const [foreign, local] of Object.entries(mine.history.aliases ?? {})) this.ids.set(foreign, local);
      this.ids.set(id, mine.id);
    }
  }

  #nameKey({ collection, document }: Entry): string {
    const {
      kind,
      workspaceId = '',
      parentId = '',
      schema,
      name,
    } = document as Partial<Record<'kind' | 'workspaceId' | 'parentId' | 'schema' | 'name', string>>;
    const place = [this.#local(workspaceId), this.#local(parentId), folded(schema), folded(name)];
    return JSON.stringify([collection, collection !== 'table' && kind, place]);
  }

  matchNames(isSame: IsSame): void {
    const inBundle = new Set([...this.#theirs.keys()].map((id) => this.#local(id)));
    const unshared = [...this.#mine.values()].filter(({ id, document }) => document && !inBundle.has(id));
    if (unshared.length === 0) return;
    const byName = Map.groupBy(unshared, (entry) => this.#nameKey(entry));
    const waiting = new Set([...this.#theirs.values()].filter(({ id, document }) => document && this.#isStranger(id)));
    const pairs: Pair<AnyDocument>[] = [];
    // A folder is found only once its parent has been.
    for (let found = -1; found < pairs.length;) {
      found = pairs.length;
      for (const entry of waiting) {
        const mine = byName.get(this.#nameKey(entry))?.shift()?.document;
        if (!mine || !entry.document) continue;
        waiting.delete(entry);
        if (!isSame(entry, { mine, theirs: entry.document })) continue;
        this.ids.set(entry.id, mine.id);
        pairs.push({ mine, theirs: entry.document });
      }
    }
    // Keys refer to the columns of other tables, so those are matched first.
    for (const { mine, theirs } of pairs) this.#matchItems(mine, theirs, (item) => folded(item.name));
    for (const { mine, theirs } of pairs) this.#matchItems(mine, theirs, (item) => this.#contents(item));
  }

  #contents({ id, name, ...fields }: Item): string {
    const entries = Object.entries(replaceIds(fields, this.ids)).sort(([one], [other]) => (one < other ? -1 : 1));
    return name ? '' : JSON.stringify(entries);
  }

  #matchItems(mine: object, theirs: object, keyOf: (item: Item) => string): void {
    for (const [field, list] of Object.entries(theirs)) {
      const partners = valueAt(mine, [field]);
      if (!isItemList(list) || !isItemList(partners)) continue;
      const used = new Set(list.map(({ id }) => this.#local(id)));
      const byId = new Map(partners.map((item) => [item.id, item]));
      const free = Map.groupBy(
        partners.filter(({ id }) => !used.has(id) && !this.#mine.has(id)),
        keyOf,
      );
      free.delete('');
      for (const item of list) {
        // A diagram's node has its table's id, and follows the table.
        if (this.#theirs.has(item.id)) continue;
        const partner = byId.get(this.#local(item.id)) ?? free.get(keyOf(item))?.shift();
        if (!partner) continue;
        if (partner.id !== item.id) this.ids.set(item.id, partner.id);
        this.#matchItems(partner, item, keyOf);
      }
    }
  }

  translate({ collection, id, document, history }: Entry): Entry {
    const steps = (key: string): string =>
      key
        .split('/')
        .map((step) => this.#local(step))
        .join('/');
    const { aliases = {}, stamps, ...rest } = history;
    const translated: History = {
      ...replaceIds(rest, this.ids),
      stamps: Object.fromEntries(Object.entries(stamps).map(([key, stamp]) => [steps(key), stamp])),
    };
    const own = [id, ...itemsIn(document).flatMap((item) => (this.#theirs.has(item.id) ? [] : item.id))];
    const pairs = [...Object.entries(aliases), ...own.map((ownId) => [ownId, ownId] as const)]
      .map(([foreign, theirs]) => [foreign, this.#local(theirs)] as const)
      .filter(([foreign, local]) => foreign !== local);
    if (pairs.length > 0) translated.aliases = Object.fromEntries(pairs);
    return { collection, id: this.#local(id), document: replaceIds(document, this.ids), history: translated };
  }
}

/** The bundle's entries, with the ids that this project knows them by. */
export function inLocalIds(mine: Map<Id, Entry>, theirs: Entry[], isSame: IsSame): Entry[] {
  const identities = new Identities(mine, theirs);
  identities.followAliases();
  identities.matchNames(isSame);
  return identities.ids.size === 0 ? theirs : theirs.map((entry) => identities.translate(entry));
}
