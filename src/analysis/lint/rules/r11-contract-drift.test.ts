import { expect, test } from "vitest";
import { lintSteps, use } from "../../../../test/lint-support.js";
import { contractDrift as rule } from "./r11-contract-drift.js";

const schema = { properties: { a: { type: ["string", "null"] }, b: {} }, required: ["a"] };

test.each([
  [{ properties: { b: { title: "B" }, a: { type: ["null", "string"] } }, required: ["a"] }, []],
  [{ type: "object" }, []],
  [
    { type: "object", properties: { a: { type: "number" }, c: {} }, required: ["c"] },
    [
      {
        added_in_run: ["c"],
        gone_from_run: ["b"],
        retyped: ["a"],
        now_required: ["c"],
        no_longer_required: ["a"],
        type: { run: "object", contract: null },
      },
    ],
  ],
])("%j, met twice after the declared schema", async (live, expected) => {
  const steps = [schema, live, live].map((each) => use("t", {}, "ok", { schema: each }));
  const { findings } = await lintSteps(rule, steps, { t: { schema } });
  expect(findings.map(({ evidence }) => evidence.drift)).toEqual(expected);
});
