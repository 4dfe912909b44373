import fc from "fast-check";
import { expect, test } from "vitest";
import { IdIndex } from "./id-index.js";

test("it agrees with a Map, whatever size was expected", () => {
  const ids = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "潮"), maxLength: 6 }), { size: "large" });
  const property = fc.property(ids, ids, fc.nat(300), (added, sought, expected) => {
    const [index, map] = [new IdIndex(expected), new Map()];
    for (const [number, id] of added.entries()) {
      expect(index.add(id)).toBe(!map.has(id));
      map.set(id, number);
    }
    const all = [...added, ...sought];
    expect(all.map((id) => index.numberOf(id))).toEqual(all.map((id) => map.get(id)));
    expect(index.hasRepeats).toBe(map.size < added.length);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
