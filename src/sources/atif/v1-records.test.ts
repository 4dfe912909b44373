import { expect, test } from "vitest";
import { outline, readFiles, readOne } from "../../../test/support.js";

const user = (message, rest = {}) => ({ source: "user", message, ...rest });
const agent = (message, rest = {}) => ({ source: "agent", message, ...rest });
const doc = (steps, rest = {}) => ({
  schema_version: "ATIF-v1.8",
  agent: { name: "a", version: "1" },
  steps: [user("q"), ...steps].map((step, index) => ({ step_id: index + 1, ...step })),
  ...rest,
});
const read = async (steps, rest = {}) => (await readOne({ "t.json": doc(steps, rest) })).model;
const own = (trajkit) => ({ extra: { trajkit } });
const observed = (...results) => ({ observation: { results } });
const acts = (result, call = {}) =>
  agent("", { tool_calls: [{ tool_call_id: "c", function_name: "f", arguments: {}, ...call }], ...observed(result) });

test.each([
  ["image", "image/png", "image"],
  ["audio", "audio/wav", "file"],
])("a part of the type %s keeps its media type and path", async (type, mediaType, partType) => {
  const model = await read([user([{ type, source: { media_type: mediaType, path: "media/1" } }])]);
  expect(model.trajectories[0].messages[1].parts).toMatchObject([{ partType, mediaType, uri: "media/1" }]);
});

test.each(["task", "command", "summary", "interruption", "error"])("the purpose %s is kept", async (purpose) => {
  expect(outline(await read([user("x", own({ author: "harness", purpose }))]))[1]).toBe(`${purpose}: x`);
});

test.each([
  [user("run it", observed({ content: "ran" })), ["human: run it", "harness user: ran"]],
  [{ source: "system", message: "Reset.", ...observed({ content: "ready" }) }, ["system: Reset. | ready"]],
  [{ source: "system", message: "so far", ...own({ purpose: "summary" }) }, ["summary: so far"]],
  [agent("canned", { llm_call_count: 0 }), ["harness assistant: canned"]],
])("the step %j", async (step, lines) => {
  expect(outline(await read([step]))).toEqual(["human: q", ...lines]);
});

test.each([
  [{ status: "success" }, false, undefined],
  [{ status: "failed" }, true, "failed"],
  [{ status: "cancelled" }, undefined, "cancelled"],
  [{ trajkit: { failure: "failed" } }, undefined, "failed"],
  [{ trajkit: { isError: true, failure: "cancelled" } }, true, "cancelled"],
])("the outcome %j", async (extra, isError, failure) => {
  const model = await read([acts({ content: "x", extra })]);
  expect(model.trajectories[0].messages[2].parts).toMatchObject([{ isError, failure }]);
});

test.each([
  [{ arguments: { input: "free text" }, ...own({ wrapped: true }) }, "free text"],
  [own({ unrecorded: true }), undefined],
  [own({ rawArguments: "[1]" }), [1]],
])("the arguments that %j stands in for", async (call, expected) => {
  const model = await read([acts({ content: "x" }, call)]);
  expect(model.trajectories[0].messages[1].parts[0].arguments).toEqual(expected);
});

test("a result that is marked as an orphan answers no call, and its empty step is no message", async () => {
  const orphan = { content: "late", ...own({ orphan: true, callId: "c", toolName: "g", isError: true }) };
  const model = await read([
    { ...acts({}), observation: null },
    { source: "system", message: "", ...observed(orphan) },
  ]);
  expect(outline(model).slice(1)).toEqual(["model: f({})", "tool: g failed late"]);
  expect(model.trajectories[0].messages[2].parts).toMatchObject([{ callId: "c", call: undefined }]);
});

test.each([
  ["compaction", ["summary"]],
  ["pruning", ["prune"]],
  ["injection", []],
])("context management of the type %s, without a boundary", async (type, expected) => {
  const step = {
    source: "system",
    message: "",
    ...observed({ content: "x" }),
    extra: { context_management: { type } },
  };
  const model = await read([step]);
  expect(model.trajectories[0].compactionRecords.map(({ semantics }) => semantics)).toEqual(expected);
});

test.each(["compaction", "title", "discarded", "other"])("a listed side call for %s counts once", async (purpose) => {
  const model = await read([agent("a")], {
    final_metrics: { total_prompt_tokens: 100, total_completion_tokens: 10 },
    ...own({ sideCalls: [{ purpose, model: "small", metrics: { prompt_tokens: 30, completion_tokens: 3 } }] }),
  });
  expect(model.trajectories[0]).toMatchObject({
    usage: { inputTokens: 100, outputTokens: 10 },
    sideCalls: [
      { purpose, model: "small", usage: { inputTokens: 30, outputTokens: 3 } },
      { purpose: "remainder", model: undefined, usage: { inputTokens: 70, outputTokens: 7 } },
    ],
  });
});

test("counts of zero are no usage", async () => {
  const model = await read([agent("a", { metrics: { prompt_tokens: 0, completion_tokens: 0 } })]);
  expect(model.trajectories[0].usage).toBeUndefined();
});

test("a step that is written twice counts once", async () => {
  const model = await read([user("q", { step_id: 1 })]);
  expect([outline(model), model.ledger.repeated]).toEqual([["human: q"], 1]);
});

const refers = (reference) => acts({ content: "ok", subagent_trajectory_ref: [reference] });
const links = (model) => model.trajectories[0].subagentLinks.map(({ child, granularity }) => [child, granularity]);

test("a subagent's file that is named twice is read once", async () => {
  const step = refers({ trajectory_path: "kid.json" });
  const { model } = await readOne({ "t.json": doc([step, step]), "kid.json": doc([]) });
  expect(links(model)).toEqual([
    ["sub1", "transcript"],
    [undefined, "result"],
  ]);
});

test("an embedded subagent outranks the file that its reference also names", async () => {
  const parent = doc([refers({ trajectory_id: "k", trajectory_path: "kid.json" })], {
    subagent_trajectories: [doc([agent("embedded")], { trajectory_id: "k" })],
  });
  const readings = await readFiles({ "a.json": parent, "kid.json": doc([agent("apart")]) });
  expect(readings.map(({ model }) => model.trajectories.map((_, index) => outline(model, index).at(-1)))).toEqual([
    ["tool: f gave ok", "model: embedded"],
    ["model: apart"],
  ]);
});

test("a reference with only a session id promises no transcript", async () => {
  const model = await read([refers({ session_id: "k" })]);
  expect([model.provenance.verdict, links(model)]).toEqual(["ok", [[undefined, "result"]]]);
});

test.each([
  [[{ source: "critic", message: "no" }], {}, "unknown-records"],
  [[user([{ type: "hologram" }])], {}, "unknown-records"],
  [[user("q", { tool_calls: [{ function_name: "f" }] })], {}, "damaged-records"],
  [[], { subagent_trajectories: ["k"] }, "damaged-records"],
])("%j with %j is reported as %s", async (steps, rest, code) => {
  expect((await readOne({ "t.json": doc(steps, rest) })).inspection.reasons).toMatchObject([{ code }]);
});

test("lines that are no trajectory spoil no run", async () => {
  const readings = await readFiles({ "t.jsonl": [doc([]), { type: "note" }, { schema_version: "ATIF-v1.8" }] });
  expect(readings.map(({ inspection }) => inspection)).toMatchObject([
    { verdict: "ok" },
    { verdict: "rejected", ledger: { unknown: 1, damaged: 1 } },
  ]);
});

test.each([
  [[agent(undefined, { text: "Hi" })], {}, "text"],
  [[agent("", { thinking: "The file is missing." })], {}, "thinking"],
  [[acts({ content: "x" }, { arguments: undefined, input: { n: 1 } })], {}, "input"],
  [[acts({ output: "7" })], {}, "output"],
  [[], { children: [doc([])] }, "children"],
])("content under an unknown key is drift: %j %j", async (steps, rest, type) => {
  expect((await read(steps, rest)).ledger.unknownTypes).toMatchObject([{ level: "field", type }]);
});

test("steps that are written again count once, and neither a late nor an unnumbered step is a gap", async () => {
  const [first, second, third, fourth] = doc([agent("a"), user("b"), agent("c")]).steps;
  const model = await read([], { steps: [first, { ...second, step_id: undefined }, fourth, third, first, third] });
  expect([outline(model).length, model.ledger.repeated, model.provenance.verdict]).toEqual([4, 2, "ok"]);
});

test("blocks that each repeat their call's metrics are one reply, in the steps and in the totals", async () => {
  const metrics = { prompt_tokens: 800, completion_tokens: 60 };
  const captioned = { ...acts({ source_call_id: "c", content: "ok" }), message: "Executed f c", metrics };
  const last = agent("Done.", { metrics: { prompt_tokens: 900, completion_tokens: 5 } });
  const model = await read([agent("First.", { metrics }), agent("Then.", { metrics }), captioned, last], {
    agent: { name: "claude-code", version: "2" },
    final_metrics: { total_prompt_tokens: 3300, total_completion_tokens: 185 },
  });
  expect([outline(model)[1], model.trajectories[0].usage]).toEqual([
    "model: First. | Then. | f({})",
    { inputTokens: 1700, outputTokens: 65 },
  ]);
});
