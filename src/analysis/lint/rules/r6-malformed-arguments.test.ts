import { expect, test } from "vitest";
import { use, verdictsOf } from "../../../../test/lint-support.js";
import { malformedArguments as rule } from "./r6-malformed-arguments.js";

test.each([
  ["a", { raw_text: '{"n": NaN}' }, ["hard_defect 0"]],
  ["a", { raw_text: "[1]" }, ["hard_defect 0"]],
  ["a", { raw_text: '"{}"' }, ["hard_defect 0"]],
  ["a", { raw_text: " " }, []],
  ["a", { raw_text: "null" }, []],
  ["a", { raw_text: '{"n":', args_unavailable: "span" }, ["candidate 0"]],
  ["patch", { raw_text: "*** patch" }, []],
])("%s with %j", async (name, extra, expected) => {
  expect(await verdictsOf(rule, use(name, {}, "ok", extra), { patch: { schema: { type: "string" } } })).toEqual(
    expected,
  );
});
