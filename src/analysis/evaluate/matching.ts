import { isObject, lookUp } from "../../base/json.js";

/** Mappings match in part, at any depth. Lists match item by item. */
export function matchesInPart(actual: unknown, expected: unknown): boolean {
  if (Array.isArray(expected))
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, i) => matchesInPart(actual[i], item))
    );
  if (!isObject(expected)) return actual === expected;
  return (
    isObject(actual) && Object.entries(expected).every(([key, value]) => matchesInPart(lookUp(actual, key), value))
  );
}

/** Gives each expectation an item of its own, or undefined. If all can have one, all get one. */
type Assign = <Expected, Item>(
  expectations: readonly Expected[],
  items: readonly Item[],
  fits: (expectation: Expected, item: Item) => boolean,
) => (Item | undefined)[];

export const assignInOrder: Assign = (expectations, items, fits) => {
  let next = 0;
  return expectations.map((expectation) => {
    const found = items.findIndex((item, index) => index >= next && fits(expectation, item));
    if (found >= 0) next = found + 1;
    return items[found];
  });
};

/** Augmenting paths: an earlier expectation gives up its item if it can have another. */
export const assignInAnyOrder: Assign = (expectations, items, fits) => {
  // No expectation needs more candidates than there are expectations.
  const candidates = expectations.map((expectation) =>
    items.flatMap((item, index) => (fits(expectation, item) ? index : [])).slice(0, expectations.length),
  );
  const owners = new Map<number, number>();
  const place = (expectation: number, tried: Set<number>): boolean => {
    const own = candidates[expectation] ?? [];
    const canFree = (item: number): boolean => !tried.has(item) && place(owners.get(item) ?? -1, tried.add(item));
    const found = own.find((item) => !owners.has(item)) ?? own.find(canFree);
    if (found !== undefined) owners.set(found, expectation);
    return found !== undefined;
  };
  for (const expectation of expectations.keys()) place(expectation, new Set());
  const given = new Map([...owners].map(([item, expectation]) => [expectation, items[item]]));
  return expectations.map((_, expectation) => given.get(expectation));
};
