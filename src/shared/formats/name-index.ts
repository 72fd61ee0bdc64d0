import type { PhysicalName } from '../dialects/physical.ts';

export function sameName(one = '', other = ''): boolean {
  return one === other || one.toLowerCase() === other.toLowerCase();
}

/** Letter case matters only to tell two apart. */
export function findNamed<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  return items.find((item) => item.name === name) ?? items.find((item) => sameName(item.name, name));
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Finds tables by the names that files use for them. */
export class NameIndex<Item extends PhysicalName> {
  readonly #byName = new Map<string, Item[]>();

  constructor(items: Iterable<Item> = []) {
    for (const item of items) this.add(item);
  }

  add(item: Item): void {
    const key = item.name.toLowerCase();
    const named = this.#byName.get(key);
    if (named) named.push(item);
    else this.#byName.set(key, [item]);
  }

  remove(item: Item): void {
    const named = this.named(item.name);
    if (named.includes(item)) named.splice(named.indexOf(item), 1);
  }

  named(name: string): Item[] {
    return this.#byName.get(name.toLowerCase()) ?? [];
  }

  /** The item with this very schema, or lack of one. */
  exact({ schema, name }: PhysicalName, accept: (item: Item) => boolean = () => true): Item | undefined {
    return findNamed(
      this.named(name).filter((item) => sameName(item.schema, schema) && accept(item)),
      name,
    );
  }

  /** A bare name means the table in `home`, or else the only one of that name. A table with no schema fits any. */
  find(name: PhysicalName, home?: string): Item | undefined {
    const named = this.named(name.name);
    if (name.schema) return this.exact(name) ?? only(named.filter((item) => !item.schema));
    return this.exact({ schema: home, name: name.name }) ?? this.exact(name) ?? only(named);
  }
}
