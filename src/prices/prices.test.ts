import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, readOne, sample, trajkit } from "../../test/support.js";
import { Run } from "../model/run/run.js";
import { bundledTariff } from "./bundled.js";
import { callCharges, knownAmount, tokenCharge } from "./charge.js";
import { costOfSession } from "./cost.js";
import { loadPrices } from "./load.js";
import { listedTariff } from "./prices.js";

test.each([
  ["claude-sonnet-4-5-20250929", undefined, 3],
  ["global.anthropic.claude-sonnet-4-5-20250929-v1:0", undefined, 3],
  ["bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0", undefined, 3.3],
  ["deepseek-v4-pro", "2026-08-14T02:00:00Z", 0.435],
  ["deepseek-v4-pro", "2026-08-18T02:00:00Z", 1.32],
  ["deepseek-v4-pro", "2026-08-18T05:00:00Z", 0.66],
  ["deepseek-v4-pro", "2026-08-29T02:00:00Z", 0.66],
  ["deepseek-v4-flash", "2026-08-18T02:00:00Z", undefined],
  ["deepseek-v4-flash", "2026-09-11T07:00:00Z", 0.3],
  ["claude-sonnet-4-20250514", undefined, 3],
  ["openai/GPT-5-codex", undefined, 1.25],
  ["gpt-4o-2024-05-13", undefined, 5],
  ["o3", "2025-06-09T23:59:59Z", 10],
  ["o3", "2025-06-10T00:00:00Z", 2],
  ["o3", undefined, 2],
  ["deepseek-chat", "2025-06-10T17:00:00Z", 0.135],
  ["deepseek-chat", "2025-06-10T12:00:00Z", 0.27],
  ["deepseek-chat", "2025-06-10T17:00:00", 0.27],
  ["deepseek-reasoner", "2025-09-05T15:59:59Z", 0.55],
  ["deepseek/deepseek-reasoner", "2025-09-05T16:00:00Z", undefined],
  ["deepseek-chat", undefined, undefined],
  ["deepseek-r1", "2026-04-13T10:00:00Z", 0.55],
  ["claude-sonnet-4-5-distilled", undefined, undefined],
  ["deepseek/deepseek-chat:free", undefined, undefined],
  ["ollama/gpt-oss-20b", undefined, undefined],
  ["constructor", undefined, undefined],
])("the bundled input rate of %s at %s is %s", (model, time, rate) => {
  expect(bundledTariff(model, time)?.input).toBe(rate);
});

const MILLION_OUT = { inputTokens: 1000, outputTokens: 1e6 };

// biome-ignore format: one case a line
test.each([
  ["claude-sonnet-4-5", { inputTokens: 1000, cacheReadTokens: 600, cacheWriteTokens: 300, outputTokens: 10 }, 0.001755, undefined],
  ["claude-sonnet-4-5", { inputTokens: 200_000, outputTokens: 0 }, 0.6, undefined],
  ["claude-sonnet-4-5", { inputTokens: 200_001, outputTokens: 2 }, 1.200051, undefined],
  ["claude-sonnet-4-5", { inputTokens: 10 }, 0.00003, "count"],
  ["claude-sonnet-4-5", { inputTokens: 10, cacheReadTokens: 11, outputTokens: 1 }, null, "count"],
  ["claude-haiku-4-5", { inputTokens: 3000, cacheWriteTokens: 3000, cacheWrite1hTokens: 1000, outputTokens: 0 }, 0.0045, undefined],
  ["claude-haiku-4-5", { ...MILLION_OUT, webSearches: 3 }, 5.031, undefined],
  ["claude-haiku-4-5", { ...MILLION_OUT, service: "batch", webSearches: 1 }, 2.5105, undefined],
  ["claude-opus-4-6", { ...MILLION_OUT, service: "fast" }, null, "service"],
  ["gpt-5.4", { ...MILLION_OUT, service: "priority" }, 30.005, undefined],
  ["gpt-5.4", { inputTokens: 300_000, outputTokens: 1, service: "priority" }, null, "tier"],
  ["gpt-5.4", { inputTokens: 1000, cacheWriteTokens: 600, cacheWrite1hTokens: 600, outputTokens: 0 }, 0.001, "cacheWrite1h"],
  ["kimi-k2.5", { inputTokens: 0, outputTokens: 0, webSearches: 1 }, 0, "webSearch"],
  ["glm-4.7", { inputTokens: 40_000, outputTokens: 1 }, null, "tier"],
])("%s with %j costs %s, and lacks %s", (model, usage, amount, lack) => {
  const charge = tokenCharge(bundledTariff(model), usage);
  expect([knownAmount(charge), charge.lack, charge.whole]).toEqual([amount, lack, lack === undefined]);
});

test.each([
  ["2026-09-01", 8],
  ["2026-08-01", undefined],
])("a service's rate holds back to the last change of the standard one: on %s it is %s", (day, rate) => {
  expect(bundledTariff("gpt-5.6-sol", `${day}T12:00:00Z`).services.priority?.input).toBe(rate);
});

const HEAD = "schemaVersion: 1\ncurrency: EUR\nversion: 1.10\n";
const load = (text) => loadPrices(join(folderWith({ "p.yaml": text }), "p.yaml"));

test("a name wins over a pattern, and a version keeps its spelling", () => {
  const prices = load(`${HEAD}models:\n  gpt-*: {input: 1, output: 1}\n  GPT-4.1: {input: 2, output: 2}`);
  const rates = ["azure/gpt-4.1-2025-04-14", "gpt-4.1-mini", "o3", undefined].map(
    (name) => listedTariff(prices, name)?.input,
  );
  expect([prices.version, ...rates]).toEqual(["1.10", 2, 1, undefined, undefined]);
});

test("JSON, a BOM and CRLF give the same list", () => {
  const json = { schemaVersion: 1, currency: "EUR", version: "1.10", models: { a: { input: 1, output: 2 } } };
  const saved = `\ufeff${JSON.stringify(json, null, "\t").replaceAll("\n", "\r\n")}`;
  expect(load(saved)).toEqual(load(`${HEAD}models: {a: {input: 1, output: 2}}`));
});

test.each([
  ["", "p.yaml: line 1: the price list must be an object"],
  ["schemaVersion: 2", "line 1: schemaVersion must be 1"],
  [`${HEAD}extends: bundled\nmodels: {}`, "line 2: currency must be USD in a list that extends the bundled one"],
  [`${HEAD}models:\n  a: {input: 1, output: 1, services: {quick: {}}}`, 'line 5: models.a.services has no key "quick"'],
  [`${HEAD}models: [`, "line 4: it is not one YAML or JSON document"],
  [`${HEAD}models:\n  a:\n    input: ¥2`, "line 6: models.a.input must be a number"],
  [`${HEAD}models:\n  a: {input: 1}`, "line 5: models.a.output is missing"],
  [`${HEAD}models:\n  a: {imput: 1}`, 'line 5: models.a has no key "imput". Did you mean input?'],
  [`${HEAD}models:\n  a: &r {input: 1, output: 1}\n  A: *r`, "line 6: models.A names the same model"],
  [
    `${HEAD}models:\n  a:\n    input: 1\n    output: 1\n    tiers:\n    - {above: 5, input: 2, output: 2}\n    - {above: 5, input: 3, output: 3}`,
    "line 10: models.a.tiers[1].above must be greater",
  ],
  [
    `${HEAD}models:\n  a: {input: 1, output: 1, cacheRead: 0, tiers: [{above: 5, input: 2, output: 2}]}`,
    "line 5: models.a.tiers[0] lacks cacheRead",
  ],
])("the list %j is refused", (text, message) => {
  expect(() => load(text)).toThrow(message);
});

test("tools are charged by the call, and the sandbox by measured time", () => {
  const prices = loadPrices(sample("prices.yaml"));
  const charges = (toolName, result) =>
    Object.values(callCharges(prices, { toolName }, result)).map((c) => c.billionths);
  expect(charges("WebSearch", {})).toEqual([70_000_000, 0]);
  expect(charges("WebSearch", { failure: "refused" })).toEqual([0, 0]);
  expect(charges("Bash", { durationMs: 1500 })).toEqual([0, 300_000]);
  expect(charges("Bash", {})).toEqual([0, undefined]);
});

const FLAT = { currency: "CNY", version: "v", models: [["a", { input: 1e6, output: 2e6 }]] };
const sessionOf = (replies) => ({
  sessions: [],
  agents: [],
  trajectories: [{ messages: replies.map((reply) => ({ author: "model", parts: [], ...reply })) }],
});
const USAGE = { inputTokens: 3, outputTokens: 1 };

test.each([
  ["all priced", sessionOf([{ model: "a", usage: USAGE }]), 5, true, 0],
  [
    "a model with no rate",
    sessionOf([
      { model: "a", usage: USAGE },
      { model: "gpt-5", usage: USAGE },
    ]),
    5,
    false,
    1,
  ],
  ["no tokens", sessionOf([{ model: "a" }, { model: "a" }]), null, false, 2],
])("a session with %s", (_, model, amount, complete, unpricedModelCalls) => {
  expect(costOfSession(new Run(model), FLAT)).toMatchObject({ amount, complete, unpricedModelCalls, currency: "CNY" });
});

test("stats gives a session's cost, and the same bytes in any order and time zone", async () => {
  const prices = sample("prices.yaml");
  const stats = (paths, TZ) => trajkit(["stats", ...paths, "--prices", prices, "--json"], { env: { TZ } }).stdout;
  const paths = ["claude-code/session", "codex", "pi"].map(sample);
  const output = stats(paths, "UTC");
  expect(stats(paths.toReversed(), "Asia/Shanghai")).toBe(output);
  const { amount } = costOfSession(new Run((await readOne(paths[0])).model), loadPrices(prices));
  expect(amount).toBeGreaterThan(0);
  expect(JSON.parse(output)).toMatchObject({ currency: "CNY", sources: [{ cost: amount }, {}, {}] });
});

test("the manual shows the sample list", () => {
  expect(readFileSync(sample("../docs/cost.md"), "utf8")).toContain(readFileSync(sample("prices.yaml"), "utf8"));
});
