import { expect, test } from "vitest";
import { outline, readFiles, readOne, sample } from "../../../test/support.js";
import { usageOf } from "./usage.js";

const at = (second) => `2026-03-02T08:00:0${second}Z`;
const observed = (id, type, fields) => ({ id, traceId: "t", type, name: id, startTime: at(1), ...fields });
const input = [{ role: "user", content: "hi" }];
const whole = observed("g", "GENERATION", { input, output: "hello", usageDetails: { input: 5, output: 2 } });
const usages = (model) =>
  model.trajectories[0].messages.flatMap(({ usage }) => (usage ? [[usage.inputTokens, usage.outputTokens]] : []));

test("a download is read in time order, with its schemas and its buckets", async () => {
  const { model } = await readOne(sample("langfuse/download.json"));
  expect(outline(model)).toEqual([
    "human: A-17 还有货吗？",
    'model: stock({"sku":"A-17"})',
    "tool: stock gave 12",
    "model: 还有 12 件。",
  ]);
  expect(usages(model).join(" ")).toBe("50,13 70,6");
  expect(model.tools.map(({ inputSchema }) => inputSchema.required)).toEqual([["sku"]]);
});

// biome-ignore format: one case a line
test.each([
  ["a download that lists twice", { trace: { id: "t", observations: [whole] }, observations: [whole] }],
  ["a download with no trace", { observations: [whole], scores: [] }],
  ["a list of traces", [{ id: "t", observations: [whole] }]],
  ["a page", { data: [whole], meta: {} }],
  ["snake case", { id: "t", observations: [{ id: "g", trace_id: "t", type: "GENERATION", start_time: "2026-03-02 08:00:01+00:00", input, output: '"hello"', usage_details: whole.usageDetails }] }],
  ["an ingestion batch", { batch: [{ type: "trace-create", body: { id: "t" } }, { type: "generation-update", body: { id: "g", output: "hello" } }, { type: "generation-create", body: { ...whole, type: undefined, output: null } }, { type: "score-create", body: { id: "s" } }] }],
])("%s", async (_, content) => {
  const { model, inspection } = await readOne({ "export.json": content });
  expect([inspection.source, inspection.verdict, model.sessions[0].id]).toEqual(["langfuse", "ok", "t"]);
  expect(outline(model)).toEqual(["human: hi", "model: hello"]);
  expect(usages(model)).toEqual([[5, 2]]);
});

test("each trace of a page is a session", async () => {
  const readings = await readFiles({ "page.json": { data: [whole, { ...whole, id: "h", traceId: "u" }] } });
  expect(readings.map(({ model }) => model.sessions[0].id)).toEqual(["t", "u"]);
});

test("a wrapper gives the messages and the inner call the usage, and a span of a called name is the tool", async () => {
  const toolCalls = ['{"id":"c1","name":"find","arguments":"{}"}'];
  const toolDefinitions = { find: '{"parameters":"{\\"type\\":\\"object\\"}"}' };
  const observations = [
    { ...whole, output: null, toolCalls, toolDefinitions, usageDetails: { input: 99, output: 9 } },
    { ...whole, id: "inner", parentObservationId: "g", input: "user: hi", output: "None" },
    observed("find", "SPAN", { parentObservationId: "root", startTime: at(2), level: "ERROR", statusMessage: "down" }),
  ];
  const { model } = await readOne({ "export.json": { observations } });
  expect(outline(model)).toEqual(["human: hi", "model: find({})", "tool: find failed down"]);
  expect(usages(model)).toEqual([[5, 2]]);
  expect(model.tools[0].inputSchema).toEqual({ type: "object" });
});

test("a wrapper whose messages moved to another key is drift, if the inner call has them only as text", async () => {
  const observations = [
    { ...whole, input: undefined, request: input },
    { ...whole, id: "inner", parentObservationId: "g", input: "user: hi" },
  ];
  const { inspection } = await readOne({ "export.json": { observations } });
  expect([inspection.verdict, JSON.stringify(inspection.ledger.unknownTypes)]).toEqual([
    "partial",
    expect.stringContaining('"request"'),
  ]);
});

test("a system prompt that only the root states is kept, and a lost history is no prompt", async () => {
  const observations = [
    observed("root", "SPAN", { input: { system: "Be brief.", prompt: "hi" } }),
    { ...whole, parentObservationId: "root" },
    { ...whole, id: "h", parentObservationId: "root", startTime: at(2), input: { content: "role" }, output: "bye" },
  ];
  const { model } = await readOne({ "export.json": { observations } });
  expect(outline(model)).toEqual(["system: Be brief.", "human: hi", "model: hello", "model: bye"]);
});

// biome-ignore format: one case a line
test.each([
  [{ usageDetails: { input: 8, cache_read_input_tokens: 2, output: 5, total: 15 } }, { inputTokens: 10, outputTokens: 5, cacheReadTokens: 2 }],
  [{ usageDetails: { input: 10, cache_read_input_tokens: 2, output: 5, total: 15 } }, { inputTokens: 10, outputTokens: 5, cacheReadTokens: 2 }],
  [{ usageDetails: { prompt_tokens: 10, completion_tokens: 5 } }, { inputTokens: 10, outputTokens: 5 }],
  [{ usageDetails: { input_cache_read: 2, output: 5, total: 15 } }, { outputTokens: 5, cacheReadTokens: 2 }],
  [{ usageDetails: { input: 2, input_cache_creation: 0, input_ephemeral_1h_input_tokens: 8, output: 5 } }, { inputTokens: 10, outputTokens: 5, cacheWriteTokens: 8, cacheWrite1hTokens: 8 }],
  [{ usageDetails: { input: 10, output: 5 }, costDetails: { total: 0.5 }, modelParameters: { service_tier: "flex" } }, { inputTokens: 10, outputTokens: 5, statedCostUsd: 0.5, service: "flex" }],
  [{ promptTokens: 10, completionTokens: 5 }, { inputTokens: 10, outputTokens: 5 }],
  [{ usage: { input: 10, output: 5, unit: "CHARACTERS" } }, undefined],
  [{ usageDetails: {}, usage: { input: 0, output: 0 } }, undefined],
])("the usage in %j", (observation, expected) => {
  expect(usageOf(observation)).toEqual(expected);
});
