import { expect, test } from "vitest";
import { outline, readOne } from "../../../test/support.js";

const observed = (id, type, fields = {}) => ({
  id,
  traceId: "t",
  type,
  name: id,
  startTime: "2026-03-02T08:00:01Z",
  ...fields,
});
const input = [{ role: "user", content: "hi" }];
const generation = observed("g", "GENERATION", { parentObservationId: "root", input, output: "hello" });
const read = async (...observations) => (await readOne({ "a.json": { observations } })).model;

test("an agent names the generations under it", async () => {
  expect((await read(observed("root", "AGENT", { name: "clerk" }), generation)).agents).toMatchObject([
    { name: "clerk" },
  ]);
});

test.each(["SPAN", "EVENT", "CHAIN", "RETRIEVER", "EVALUATOR", "EMBEDDING", "GUARDRAIL"])(
  "an inner %s is plumbing",
  async (type) => {
    const fields = { parentObservationId: "root", input, output: "other", usageDetails: { input: 500 } };
    const model = await read(generation, observed("x", type, fields));
    expect(outline(model)).toEqual(["human: hi", "model: hello"]);
    expect([model.trajectories[0].usage, model.ledger.noise]).toEqual([undefined, 1]);
  },
);

test.each([
  ["SPAN", { "openinference.span.kind": "TOOL", "tool.name": "add", "tool.id": "c" }],
  ["SPAN", { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "add", "gen_ai.tool.call.id": "c" }],
  ["SPAN", { "ai.toolCall.name": "add", "ai.toolCall.id": "c" }],
  ["TOOL", { "gen_ai.tool.call.id": "c" }, "running tool: add"],
])("a %s with the attributes %j is a tool's run", async (type, attributes, name = "step") => {
  const model = await read(
    generation,
    observed("x", type, { name, metadata: { attributes }, input: { n: 1 }, output: "2" }),
  );
  expect(outline(model).slice(2)).toEqual(['harness assistant: add({"n":1})', "tool: add gave 2"]);
  expect(model.trajectories[0].messages[3].parts[0].callId).toBe("c");
});

const definition = { name: "add", parameters: { type: "object" } };

test.each([
  [{ "llm.tools.0.tool.json_schema": JSON.stringify({ type: "function", function: definition }) }],
  [{ "gen_ai.tool.definitions": JSON.stringify([definition]) }],
  [{ "ai.prompt.tools": [JSON.stringify({ name: "add", inputSchema: definition.parameters })] }],
  [{ model_request_parameters: { function_tools: [{ name: "add", parameters_json_schema: definition.parameters }] } }],
])("the tool in the attributes %j", async (attributes) => {
  const model = await read({ ...generation, metadata: { attributes } });
  expect(model.tools).toMatchObject([{ name: "add", inputSchema: { type: "object" } }]);
});

test("where no generation has its messages, the trace tells the conversation", async () => {
  const trace = { id: "t", input, output: { role: "assistant", content: "hello" } };
  const run = observed("add", "TOOL", { input: {}, output: "2" });
  const { model } = await readOne({ "a.json": { trace, observations: [run] } });
  expect(outline(model)).toEqual(["human: hi", "model: add({})", "tool: add gave 2", "model: hello"]);
});

test.each([
  [{ type: "span-update", body: { id: "g", endTime: "2026-03-02T08:00:03Z" } }],
  [{ type: "observation-update", body: { id: "g", type: "GENERATION", endTime: "2026-03-02T08:00:03Z" } }],
])("the event %j adds to a generation", async (update) => {
  const { model } = await readOne({ "a.json": { batch: [{ type: "observation-create", body: generation }, update] } });
  expect([model.provenance.verdict, model.trajectories[0].messages[1].durationMs]).toEqual(["ok", 2000]);
});

test.each([
  [observed("x", "HOLOGRAM"), "unknown-records"],
  [{ type: "note" }, "unknown-records"],
  [7, "unknown-records"],
  [observed(undefined, "SPAN"), "damaged-records"],
  [{ type: "trace-create", body: {} }, "damaged-records"],
])("%j is reported as %s", async (item, code) => {
  expect((await readOne({ "a.json": { data: [generation, item] } })).inspection.reasons).toMatchObject([{ code }]);
});
