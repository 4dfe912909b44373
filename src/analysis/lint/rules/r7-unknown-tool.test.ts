import { expect, test } from "vitest";
import { use, verdictsOf } from "../../../../test/lint-support.js";
import { unknownTool as rule } from "./r7-unknown-tool.js";

test.each([
  ["b", { a: {} }, ["candidate 0"]],
  ["constructor", { a: {} }, ["candidate 0"]],
  ["final_answer", { a: {} }, []],
  ["b", undefined, ["suppressed needs_contract"]],
])("%s with %j", async (name, tools, expected) =>
  expect(await verdictsOf(rule, use(name, {}, "ok"), tools)).toEqual(expected),
);
