import { expect, test } from "vitest";
import { runsOf, STANDARD, summaryOf } from "../../../test/batch-support.js";
import { MODEL } from "../../../test/qc-support.js";
import { QUALITY_GATE } from "./aggregation.js";
import { BATCH_CHECKS } from "./checks/table.js";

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
  const { passRate, checks } = QUALITY_GATE.start({ config: STANDARD }).report();
  expect([passRate, ...checks.map(({ status }) => status)]).toEqual([null, "skip", "pass"]);
});

test("checks that are turned off skip, and list nothing", async () => {
  const off = Object.fromEntries(BATCH_CHECKS.map(({ id }) => [id, { enabled: false, severity: "warning" }]));
  const { checks, clusters } = await summaryOf(runsOf("hermes", ["One", "One"]), { ...STANDARD, checks: off });
  expect([checks.map(({ status }) => status), clusters]).toEqual([["skip", "skip"], []]);
});
