/** The value under `key`, made first if there is none. */
export function getOrCreate<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), () => []).push(item);
  return groups;
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

/** Orders by code unit, which no locale changes. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export function mapValues<Key extends string, From, To>(
  table: Readonly<Record<Key, From>>,
  change: (value: From, key: Key) => To,
): Record<Key, To> {
  const changed: Record<Key, unknown> = { ...table };
  for (const key in changed) changed[key] = change(table[key], key);
  return changed as Record<Key, To>;
}

/** `{ ...base, ...added }` for hot paths. On Node 20, adding a key after a spread is twenty times slower than this. */
export function extended<Base extends object, const Added extends object>(base: Base, added: Added): Base & Added {
  return Object.assign({}, base, added);
}

/** For a key that JSON should leave out when it has nothing to say. */
export function unlessEmpty<List extends readonly unknown[]>(items: List): List | undefined {
  return items.length > 0 ? items : undefined;
}

/** Puts back what was taken from an iterator. Whoever made that still closes it. */
export function* concat<Item>(taken: readonly Item[], rest: Iterator<Item>): Generator<Item, void> {
  yield* taken;
  for (let next = rest.next(); !next.done; next = rest.next()) yield next.value;
}

/** The items with which all the lists begin. */
export function sharedStart<Item>([first = [], ...others]: readonly Item[][]): Item[] {
  const end = first.findIndex((item, index) => others.some((items) => items[index] !== item));
  return end < 0 ? first : first.slice(0, end);
}
