import { expect, test } from "vitest";
import { use, verdictsOf } from "../../../test/lint-support.js";
import { unknownTool as rule } from "./r7-unknown-tool.js";

test.each([
  ["b", { a: {} }, ["candidate 0"]],
  ["constructor", { a: {} }, ["candidate 0"]],
  ["final_answer", { a: {} }, []],
  ["b", undefined, ["suppressed needs_contract"]],
])("%s with %j", async (name, tools, expected) =>
  expect(await verdictsOf(rule, use(name, {}, "ok"), tools)).toEqual(expected),
);

test("its examples hold", async () => {
  const { wrong, right } = rule.examples;
  expect(await verdictsOf(rule, wrong.steps, wrong.tools)).toEqual([expect.stringContaining(rule.tiers[0])]);
  expect(await verdictsOf(rule, right.steps, right.tools)).toEqual([]);
});
