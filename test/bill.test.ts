// From a log's own numbers to what `stats`, `inspect` and `evaluate` say of them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evaluate, stats } from "../src/index.js";
import { atifWriter } from "../src/writers/atif/index.js";
import { collect, folderWith, ROOT, readOne, trajkit } from "./support.js";
import {
  answers,
  anthropic,
  claude,
  figures,
  headless,
  modelUsage,
  opening,
  result,
  rollout,
  statsOf,
} from "./usage-support.js";
import { written } from "./writer-support.js";

const [HAIKU, SONNET, NEW] = ["claude-haiku-4-5", "claude-sonnet-4-5", "claude-opus-8"];
const listed = (text) => join(folderWith({ "p.yaml": `schemaVersion: 1\nversion: mine\n${text}` }), "p.yaml");

describe("a stated cost", () => {
  const mixed = (more = {}) =>
    headless(
      NEW,
      opening("a", NEW, 1000),
      result({ modelUsage: { [NEW]: modelUsage(1000, 50, 7.5, more), [HAIKU]: modelUsage(2000, 200, 0.004) } }),
    );

  test("is used only for the model that has no price, and shown apart", async () => {
    const report = await statsOf(mixed());
    expect(report.total).toMatchObject({
      cost: 7.503,
      estimatedCost: 0.003,
      costFromLogs: 7.5,
      statedCost: 7.504,
      unpricedModelCalls: 0,
    });
    expect(report.costDifferences).toMatchObject([{ model: HAIKU, stated: 0.004, ours: 0.003, cause: "rates" }]);
    expect(trajkit(["stats", folderWith(mixed())]).stdout).toContain(
      "7.5000 is what the logs state for calls that have no price",
    );
  });

  test("is not used where the agent calls it a guess, or in a list of another currency", async () => {
    expect(figures(await statsOf(mixed({ costBasis: "unknown" })))).toEqual([3000, 250, 0.003, 1]);
    const report = await statsOf(mixed(), { prices: listed("currency: CNY\nmodels: {}") });
    expect([report.total.cost, report.total.statedCost, report.costDifferences[0].cause]).toEqual([
      null,
      null,
      "currency",
    ]);
  });

  test("is used for a cache that is not split into reads and writes, which else costs at least its reads", async () => {
    const said = (role, ...texts) => ({ role, content: texts.map((text) => ({ type: "text", text })) });
    const tokens = { prompt: 1000, completion: 100, cached: 100_000 };
    const task = (cost) => ({
      "api_conversation_history.json": [
        said("user", "<task>Go</task>", "<environment_details></environment_details>"),
        { ...said("assistant", "Gone."), modelInfo: { modelId: SONNET }, metrics: { tokens, cost } },
      ],
    });
    expect(figures(await statsOf(task(0.069)))).toEqual([101_000, 100, 0.069, 0]);
    const { documents } = written(atifWriter, (await readOne(task(0))).model);
    for (const files of [task(0), { "t.json": documents[0] }])
      expect(figures(await statsOf(files))).toEqual([101_000, 100, 0.0345, 1]);
  });

  test.each([
    [0.001, "partial"],
    [0.009, "rates"],
  ])("of %d for one of two calls differs by the cause %s", async (cost, cause) => {
    const usage = { prompt_tokens: 1000, completion_tokens: 100 };
    const steps = [{ ...usage, cost_usd: cost }, usage].map((metrics, index) => ({
      step_id: index + 2,
      source: "agent",
      message: "Done.",
      metrics,
    }));
    const agent = { name: "planner", version: "1", model_name: HAIKU };
    const trace = {
      schema_version: "ATIF-v1.6",
      session_id: "s",
      agent,
      steps: [{ step_id: 1, source: "user", message: "Go." }, ...steps],
    };
    expect((await statsOf({ "t.json": trace })).costDifferences).toMatchObject([{ stated: cost, ours: 0.003, cause }]);
  });

  test("gives way to a list that extends the bundled one", async () => {
    const report = await statsOf(mixed(), {
      prices: listed(`currency: usd\nextends: bundled\nmodels: {${NEW}: {input: 1000, output: 0}}`),
    });
    expect([report.total.cost, report.total.costFromLogs]).toEqual([1.003, null]);
    expect(report.pricingVersion).toMatch(/^mine \+ genai-prices@/);
  });

  const priced = (stated) =>
    headless(HAIKU, opening("a", HAIKU, 1e6), result({ total_cost_usd: stated, usage: anthropic(1e6, 100_000) }));

  // biome-ignore format: one case a line
  test.each([
    ["a stated cost over it", mixed(), {}, "fail", "7.504 as the log states it, over 2"],
    ["only what can be estimated", mixed(), { cost_basis: "estimated" }, "unknown", "no known price"],
    ["a stated cost over it, and an estimate within", priced(3), {}, "fail", "3 as the log states it"],
    ["that estimate alone", priced(3), { cost_basis: "estimated" }, "pass", "1.5, within 2"],
    ["an estimate over it", priced(0.5), { cost: 1 }, "fail", "1.5, over 1"],
    ["that stated cost alone", priced(0.5), { cost: 1, cost_basis: "stated" }, "pass", "0.5 as the log states it"],
    ["no stated cost", priced(0), { cost_basis: "stated" }, "unknown", "states no cost in USD"],
  ])("a budget against %s", async (_, files, more, outcome, words) => {
    const budget = { cost: 2, currency: "USD", ...more };
    const options = { case: join(folderWith({ "c.json": { id: "c", budget } }), "c.json") };
    const [evaluation] = await collect(evaluate(folderWith(files), options));
    expect(JSON.stringify(evaluation)).toMatch(new RegExp(`"outcome":"${outcome}","message":"Cost in USD: [^"]*${words}`));
  });
});

describe("totals that the calls do not add up to", () => {
  const files = headless(HAIKU, opening("a", HAIKU, 1000), result({ modelUsage: { [HAIKU]: modelUsage(800, 50) } }));

  test("are shown with both figures", async () => {
    const report = await statsOf(files);
    expect(report.tokenDifferences).toMatchObject([
      { model: HAIKU, count: "inputTokens", sessions: 1, stated: 800, counted: 1000 },
    ]);
    expect(trajkit(["stats", folderWith(files)]).stdout).toMatch(
      /1,000\+ +50\+ +0\.0013\+.*input tokens +1 +800 +1,000/s,
    );
    expect(trajkit(["inspect", folderWith(files)]).stdout).toMatch(
      /states 800 input tokens for \S+, and its calls add up to 1,000\. +out.jsonl:3/,
    );
  });

  test("stay incomplete in an export", async () => {
    const { documents } = written(atifWriter, (await readOne(files)).model);
    expect(figures(await statsOf({ "t.json": documents[0] }))).toEqual([1000, 50, 0.00125, 1]);
  });
});

test("a stored model's total becomes a remainder, and costs what it did", async () => {
  expect(figures(await stats(join(ROOT, "test/migrations/totals.jsonl")))).toEqual([1860, 52, 0.00582, 0]);
});

describe("--by", () => {
  const on = (timestamp, id, model) => ({ ...answers(id, model, anthropic(1000, 100)), timestamp });
  const totals = { [HAIKU]: modelUsage(1007, 103), [SONNET]: modelUsage(1000, 100) };
  const files = {
    ...claude(on("2026-09-14T15:00:00.000Z", "a", HAIKU), on("2026-09-14T17:00:00.000Z", "b", SONNET), {
      type: "cost-state",
      modelUsage: totals,
    }),
    "=codex/r.jsonl": rollout("t", "gpt-5.4", [[4000, 0, 400]]),
  };
  const run = (...args) => trajkit(["stats", ...args], { cwd: folderWith(files) });

  // biome-ignore format: one case a line
  test.each([
    [["day"], [["2026-09-14", 2007], ["2026-11-03", 4000]]],
    [["day", "--time-zone", "Asia/Shanghai"], [["2026-09-14", 1000], ["2026-09-15", 1000], ["2026-11-03", 4000], [null, 7]]],
    [["model"], [[HAIKU, 1007], [SONNET, 1000], ["gpt-5.4", 4000]]],
    [["source"], [["claude-code", 2007], ["codex", 4000]]],
    [["folder"], [["=codex", 4000], ["projects/-srv-atlas", 2007]]],
    [["cwd"], [["/srv/atlas", 6007]]],
  ])("%j", (args, rows) => {
    const { groups, total } = JSON.parse(run("=codex", "projects", "--json", "--by", ...args).stdout);
    expect(groups.map(({ key, inputTokens }) => [key, inputTokens])).toEqual(rows);
    expect(groups.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(total.cost, 9);
  });

  test("CSV keeps a name from being a formula, and leaves what is unknown empty", () => {
    const [heading, row] = run("=codex", "--by", "folder", "--csv").stdout.split("\r\n");
    expect(heading).toMatch(/^\ufefffolder,sessions,replies,inputTokens,/);
    expect(row).toMatch(/^'=codex,1,1,4000,400,0,,0,0\.016,0\.016,,,0,0,0,0,USD,genai-prices@/);
  });

  test("a report holds what its format's flag prints", () => {
    const cwd = folderWith(files);
    const printed = (...args) => trajkit(["stats", "projects", "--by", "day", ...args], { cwd }).stdout;
    expect(printed("--report", "a.CSV", "--report", "a.json")).toBe(printed());
    const saved = ["a.CSV", "a.json"].map((name) => readFileSync(join(cwd, name), "utf8"));
    expect(saved).toEqual([printed("--csv"), printed("--json")]);
  });

  test("shards give the same table", () => {
    const parts = [1, 2].map((index) => join(folderWith(), `${index}.jsonl`));
    for (const [index, part] of parts.entries())
      run(".", "--by", "day", "--shard", `${index + 1}/2`, "--partial", part);
    const whole = run(".", "--by", "day").stdout;
    const report = join(folderWith(), "days.csv");
    const merged = trajkit(["merge", ...parts, "--report", report]).stdout;
    expect([whole.includes("Day (UTC)"), merged]).toEqual([true, whole]);
    expect(readFileSync(report, "utf8")).toBe(run(".", "--by", "day", "--csv").stdout);
  });

  test.each([
    [["--by", "day", "--time-zone", "Beijing"], 'no time zone "Beijing"'],
    [["--time-zone", "UTC"], "Add --by day"],
    [["--by", "week"], "Allowed choices are day, model"],
    [["--report", "days.xlsx"], "End its name with one of: .json, .csv"],
    [["--csv", "--json"], "cannot be used with"],
  ])("%j is bad usage", (args, words) => {
    expect(run(".", ...args)).toMatchObject({ code: 3, stderr: expect.stringContaining(words) });
  });
});
