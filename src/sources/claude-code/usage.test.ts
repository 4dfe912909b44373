import { expect, test } from "vitest";
import { folderWith, trajkit } from "../../../test/support.js";
import {
  answers,
  anthropic,
  asks,
  claude,
  figures,
  headless,
  modelUsage,
  opening,
  result,
  statsOf,
} from "../../../test/usage-support.js";

const [HAIKU, SONNET] = ["claude-haiku-4-5", "claude-sonnet-4-5"];

test("cost-state supplies the calls that have no line, and their searches", async () => {
  const totals = {
    [SONNET]: modelUsage(1000, 100, 0.0045),
    [HAIKU]: modelUsage(2000, 200, 0.023, { webSearchRequests: 2 }),
  };
  const report = await statsOf(
    claude(answers("a", SONNET, anthropic(1000, 100)), { type: "cost-state", modelUsage: totals }),
  );
  expect([...figures(report), report.total.statedCost, report.costDifferences]).toEqual([
    3000,
    300,
    0.0275,
    0,
    0.0275,
    [],
  ]);
});

test("without totals, a search has its fee and unknown tokens", async () => {
  const search = { type: "tool_use", id: "t", name: "WebSearch", input: { query: "dates" } };
  const found = asks([{ type: "tool_result", tool_use_id: "t", content: "May" }], {
    toolUseResult: { searchCount: 2 },
  });
  const report = await statsOf(claude(answers("a", HAIKU, anthropic(1000, 100), search), found));
  expect([...figures(report), report.total.incompleteSessions]).toEqual([1000, 100, 0.0215, 1, 1]);
});

test("a count from the start of a reply is a lower bound", async () => {
  const write = { type: "tool_use", id: "t", name: "Write", input: { edits: [{ text: "line\n".repeat(40) }] } };
  const files = claude(answers("a", HAIKU, anthropic(1000, 3), write, { stop_reason: null }));
  expect((await statsOf(files)).unpriced).toMatchObject([{ cause: "count", calls: 1 }]);
  expect(trajkit(["inspect", folderWith(files)]).stdout).toContain("at least 1,000 in, 3 out");
});

test("an advisor counts once at its own price, though each line repeats it", async () => {
  const iterations = [
    { type: "message" },
    { type: "advisor_message", model: SONNET, input_tokens: 9000, output_tokens: 200 },
  ];
  const line = (said) => answers("a", HAIKU, anthropic(1000, 100, { iterations }), said);
  expect(figures(await statsOf(claude(line("Asking."), line("Ship it."))))).toEqual([10_000, 300, 0.0315, 0]);
});

const run = (id, input, more) => [opening(id, HAIKU, input), result(more)];
const byModel = (input, output) => ({ [HAIKU]: modelUsage(input, output) });

// biome-ignore format: one case a line
test.each([
  ["running totals", { modelUsage: byModel(1000, 40) }, { modelUsage: byModel(3000, 100) }],
  ["totals that start anew", { modelUsage: byModel(1000, 40) }, { modelUsage: byModel(2000, 60) }],
  ["each run's share", { modelUsage: byModel(9000, 900), model_usage_since_last_result: byModel(1000, 40) }, { model_usage_since_last_result: byModel(2000, 60) }],
  ["only the main thread's usage", { usage: anthropic(1000, 40) }, { usage: anthropic(2000, 60) }],
])("a stream of two runs with %s", async (_, first, second) => {
  const report = await statsOf(headless(HAIKU, ...run("a", 1000, first), ...run("b", 2000, second)));
  expect(figures(report)).toEqual([3000, 100, 0.0035, 0]);
});

test.each([
  [[1000, 150_000], 0.468, []],
  [[250_000, 260_000], 3.0825, []],
  [[1000, 250_000], 1.503, [{ cause: "tier", calls: 2 }]],
])("the output of replies of %j tokens has a price only if they share a tier", async (inputs, cost, unpriced) => {
  const replies = inputs.map((input, index) => opening(String(index), SONNET, input));
  const report = await statsOf(
    headless(SONNET, ...replies, result({ modelUsage: { [SONNET]: modelUsage(inputs[0] + inputs[1], 1000) } })),
  );
  expect(report).toMatchObject({ total: { cost }, unpriced });
});

test("a total's output is of the service that its replies had", async () => {
  const fast = answers("a", "claude-opus-4-6", anthropic(1000, 1, { speed: "fast" }));
  const report = await statsOf(
    headless("x", fast, result({ modelUsage: { "claude-opus-4-6": modelUsage(1000, 900) } })),
  );
  expect(report).toMatchObject({ total: { cost: null }, unpriced: [{ cause: "service" }] });
});
