import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../base/collections.js";
import { assignShards } from "./split.js";

function loads(weights, shards) {
  const owners = assignShards(weights, shards);
  return Array.from({ length: shards }, (_, place) => sum(weights.filter((_, task) => owners[task] === place + 1)));
}

test("large tasks that lie together are spread, and small ones fill the gaps", () => {
  expect(loads([...Array(100).fill(1), 100, 100, 100, 100], 4)).toEqual([125, 125, 125, 125]);
});

test("every task is dealt, and no two shards differ by more than the largest", () => {
  const tasks = fc.array(fc.integer({ min: 1, max: 1e6 }), { maxLength: 200, size: "max" });
  fc.assert(
    fc.property(tasks, fc.integer({ min: 1, max: 20 }), (weights, shards) => {
      const dealt = loads(weights, shards);
      expect(sum(dealt)).toBe(sum(weights));
      expect(Math.max(...dealt) - Math.min(...dealt)).toBeLessThanOrEqual(Math.max(0, ...weights));
    }),
    { seed: 1 },
  );
});
