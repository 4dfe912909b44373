import fc from "fast-check";
import { expect, test } from "vitest";
import { judged, runsOf, STANDARD, summaryOf } from "../../../test/batch-support.js";
import { writer } from "../../../test/instructions.js";
import { MODEL } from "../../../test/qc-support.js";
import { readFiles } from "../../../test/support.js";
import { BATCH_CHECKS, BatchTally } from "./index.js";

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

test("the summary is the same in any order and over any split", async () => {
  const write = writer("en", "short");
  const makers = [write.distinct, write.template(), write.template(), () => "Rename the package."];
  const texts = Array.from({ length: 12 }, (_, index) => makers[index % 4]());
  const first = judged(await readFiles({ ...runsOf("hermes", texts), "empty.jsonl": "" }));
  const sessions = [...first, ...judged(await readFiles(runsOf("openclaw", texts))), ...first.slice(0, 3)];
  const orders = [...sessions.keys()];
  const summary = (sequence, shards) => {
    const tallies = Array.from({ length: 4 }, () => new BatchTally());
    for (const order of sequence) tallies[shards[order] ?? 0].add(...sessions[order], order);
    for (const other of tallies.slice(1)) tallies[0].merge(other);
    return JSON.stringify(tallies[0].summary(STANDARD));
  };
  const expected = summary(orders, []);
  expect(JSON.parse(expected).checks.map(({ status }) => status)).toEqual(["warn", "warn"]);
  const all = { minLength: orders.length };
  fc.assert(
    fc.property(fc.shuffledSubarray(orders, all), fc.array(fc.nat(3), all), (sequence, shards) => {
      expect(summary(sequence, shards)).toBe(expected);
    }),
    { seed: 1, numRuns: 50 },
  );
});
