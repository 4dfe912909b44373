import { isObject, lookUp } from "../../base/json.js";

/** Mappings match in part, at any depth. Lists match item by item. */
export function holds(actual: unknown, expected: unknown): boolean {
  if (Array.isArray(expected))
    return (
      Array.isArray(actual) && actual.length === expected.length && expected.every((item, i) => holds(actual[i], item))
    );
  if (!isObject(expected)) return actual === expected;
  return isObject(actual) && Object.entries(expected).every(([key, value]) => holds(lookUp(actual, key), value));
}

/** Gives each wish an item of its own, or undefined. If every wish can have one, every wish gets one. */
type Assign = <Wish, Item>(
  wishes: readonly Wish[],
  items: readonly Item[],
  fits: (wish: Wish, item: Item) => boolean,
) => (Item | undefined)[];

export const assignInOrder: Assign = (wishes, items, fits) => {
  let next = 0;
  return wishes.map((wish) => {
    const found = items.findIndex((item, index) => index >= next && fits(wish, item));
    if (found >= 0) next = found + 1;
    return items[found];
  });
};

/** Augmenting paths: an earlier wish gives up its item if it can have another. */
export const assignInAnyOrder: Assign = (wishes, items, fits) => {
  // No wish needs more candidates than there are wishes.
  const candidates = wishes.map((wish) =>
    items.flatMap((item, index) => (fits(wish, item) ? index : [])).slice(0, wishes.length),
  );
  const owners = new Map<number, number>();
  const place = (wish: number, tried: Set<number>): boolean => {
    const own = candidates[wish] ?? [];
    const canFree = (item: number): boolean => !tried.has(item) && place(owners.get(item) ?? -1, tried.add(item));
    const found = own.find((item) => !owners.has(item)) ?? own.find(canFree);
    if (found !== undefined) owners.set(found, wish);
    return found !== undefined;
  };
  for (const wish of wishes.keys()) place(wish, new Set());
  const given = new Map([...owners].map(([item, wish]) => [wish, items[item]]));
  return wishes.map((_, wish) => given.get(wish));
};
