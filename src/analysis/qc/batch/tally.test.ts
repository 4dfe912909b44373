import { expect, test } from "vitest";
import { runsOf, STANDARD, summaryOf } from "../../../../test/batch-support.js";
import { MODEL } from "../../../../test/qc-support.js";
import { BATCH_CHECKS } from "./facts.js";
import { BatchTally } from "./tally.js";

test("counts sessions, sources, models and failures", async () => {
  expect(await summaryOf({ ...runsOf("hermes", ["One", "Two", "Three"]), "empty.jsonl": "" })).toMatchObject({
    total: 4,
    passed: 3,
    passRate: 0.75,
    sources: [{ name: "hermes", count: 3 }],
    models: [{ name: MODEL, count: 3 }],
    topFailures: [{ name: "parseable", count: 1 }],
    topWarnings: [],
  });
});

test("an empty batch has no pass rate", () => {
  const { passRate, checks } = new BatchTally().summary(STANDARD);
  expect([passRate, ...checks.map(({ status }) => status)]).toEqual([null, "skip", "pass"]);
});

test("checks that are turned off skip, and list nothing", async () => {
  const off = Object.fromEntries(BATCH_CHECKS.map(({ id }) => [id, { enabled: false, severity: "warning" }]));
  const { checks, clusters } = await summaryOf(runsOf("hermes", ["One", "One"]), { ...STANDARD, checks: off });
  expect([checks.map(({ status }) => status), clusters]).toEqual([["skip", "skip"], []]);
});
