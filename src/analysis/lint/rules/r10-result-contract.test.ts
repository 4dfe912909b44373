import { expect, test } from "vitest";
import { use, verdictsOf } from "../../../../test/lint-support.js";
import { resultContract as rule } from "./r10-result-contract.js";

const object = { type: "object", required: ["n"] };

test.each([
  [object, { content: '{"n":1}' }, []],
  [object, { content: "prose" }, ["hard_event 1"]],
  [object, { content: {}, status: "error" }, []],
  [object, { content: null }, ["suppressed not_recorded"]],
  [{ type: "string" }, { content: "{}" }, []],
  [{ type: "integer" }, { content: 3 }, []],
  [{ pattern: "^(?!x)" }, { content: "x" }, ["suppressed needs_contract"]],
  [{ pattern: "^(?!x)", required: ["n"] }, { content: "{}" }, ["suppressed needs_contract"]],
  [
    { ...object, additionalProperties: { pattern: "^(?!x)" } },
    { content: '{"m":"x"}' },
    ["hard_event 1", "suppressed needs_contract"],
  ],
  [undefined, { content: {} }, []],
])("%j on %j", async (output_schema, result, expected) => {
  expect(await verdictsOf(rule, use("a", {}, result), { a: { output_schema } })).toEqual(expected);
});
