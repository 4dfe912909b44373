import { expect, test } from "vitest";
import { MIB } from "../../base/limits.js";
import { budgetFor } from "./tune-v8.js";

const NODE_20 = "11.3.244.8-node.38";
const SHORT = { threads: 2, workers: 1, bytes: 200 * MIB, hasSmallFiles: true, hasFreeCore: false };

const budgetOf = (changes) => budgetFor({ ...SHORT, ...changes }, NODE_20);

test("a V8 that may not know the flag gets none", () => expect(budgetFor(SHORT, "13.6.233.10")).toBeUndefined());

test("the compiler is left alone where a core is free", () =>
  expect(budgetFor({ ...SHORT, hasFreeCore: true }, NODE_20)).toBeUndefined());

test("it waits longest in short work on small files", () => {
  expect(budgetOf({ bytes: 2000 * MIB })).toBeLessThan(budgetOf({}));
  expect(budgetOf({ hasSmallFiles: false })).toBeLessThan(budgetOf({}));
});
