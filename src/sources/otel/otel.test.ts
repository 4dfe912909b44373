import { expect, test } from "vitest";
import { jsonl, outline, readFiles, readOne, sample } from "../../../test/support.js";

const span = (id, start, attributes, more = {}) => ({
  trace_id: "t",
  span_id: id,
  name: "span",
  start_time: start,
  end_time: start + 1,
  attributes: Object.fromEntries(Object.entries(attributes).map(([key, value]) => [`gen_ai.${key}`, value])),
  ...more,
});
const user = (content) => ({ role: "user", content });
const said = (content) => ({ role: "assistant", content });
const asks = (id, name, args) => ({ role: "assistant", parts: [{ type: "tool_call", id, name, arguments: args }] });
const chat = (input, output, tokens?) => ({
  "operation.name": "chat",
  "input.messages": input,
  "output.messages": output && [output],
  "usage.input_tokens": tokens,
});
const tool = (name, args, result, id?) => ({
  "tool.name": name,
  "tool.call.id": id,
  "tool.call.arguments": args,
  "tool.call.result": result,
});
const under = (id) => ({ parent_span_id: id });
const modelOf = async (spans) => (await readOne({ "a.jsonl": spans })).model;

test("OTLP lines: each message and token counts once", async () => {
  const { model } = await readOne(sample("otel/library.jsonl"));
  expect(outline(model)).toEqual([
    "system: 你是图书馆助手。",
    "human: 《围城》还有几本可以借？",
    'model: count_copies({"isbn":"9787020024759"})',
    "tool: count_copies gave 2",
    "model: 还有两本。",
  ]);
  expect(model.trajectories[0].usage).toEqual({ inputTokens: 190, outputTokens: 26 });
  expect(model.tools[0].inputSchema.required).toEqual(["isbn"]);
});

test("times and ids beyond 2^53 stay apart", async () => {
  const line = (digit) =>
    `{"context":{"trace_id":${"9".repeat(38)},"span_id":1844674407370955161${digit}},"start_time":178000000000000000${digit},"attributes":{"gen_ai.tool.name":"t${digit}"}}\n`;
  expect(outline(await modelOf(line(2) + line(1))).filter((text) => text.startsWith("model"))).toEqual([
    "model: t1()",
    "model: t2()",
  ]);
});

test("interleaved traces are each one result, and a trace of plumbing is none", async () => {
  const run = (trace, id) => span(id, 1, tool(id, {}, "ok"), { trace_id: trace });
  const spans = [run("a", "1"), run("b", "2"), span("h", 1, {}, { trace_id: "h" }), run("c", "3"), run("a", "4")];
  const readings = await readFiles({ "a.jsonl": `${jsonl(spans)}{"cut\n` });
  expect(readings.map(({ model }) => [model.sessions[0].id, model.ledger.total, model.ledger.damaged])).toEqual([
    ["b", 2, 0],
    ["c", 1, 0],
    ["a", 3, 1],
  ]);
});

test("a wrapper lends its messages, and the innermost usage counts", async () => {
  const model = await modelOf([
    span("w", 1, chat([user("hi")], said("hello"), 9)),
    span("i", 2, chat([], null, 5), under("w")),
  ]);
  expect(outline(model)).toEqual(["human: hi", "model: hello"]);
  expect(model.trajectories[0].usage.inputTokens).toBe(5);
});

test("two instrumentors' records of one call are one reply", async () => {
  const model = await modelOf([
    span("a", 1, chat([user("go")], asks(undefined, "ls", {}), 5), { end_time: 9 }),
    span("b", 2, chat([user("go")], asks("c1", "ls", {}), 5), { name: "other" }),
  ]);
  expect(outline(model)).toEqual(["human: go", "model: ls({})"]);
  expect([model.trajectories[0].usage.inputTokens, model.ledger.repeated]).toEqual([5, 1]);
});

test("a prompt that is said again is kept, and a reworded answer is not doubled", async () => {
  const model = await modelOf([
    span("a", 1, chat([user("more")], said("one"))),
    span("b", 3, chat([user("more"), said("one<end>"), user("more")], said("two"))),
    span("c", 5, chat([user("more"), said("one<end>"), user("more"), said("two"), said("and")], said("three"))),
  ]);
  expect(outline(model)).toEqual([
    "human: more",
    "model: one",
    "human: more",
    "model: two",
    "model: and",
    "model: three",
  ]);
});

test("runs without ids find their calls by arguments", async () => {
  const both = {
    role: "assistant",
    parts: [...asks("1", "cat", { f: "a" }).parts, ...asks("2", "cat", { f: "b" }).parts],
  };
  const model = await modelOf([
    span("m", 1, chat([user("go")], both)),
    span("b", 3, tool("cat", '{"f":"b"}', "B")),
    span("a", 4, tool("cat", '{"f":"a"}', "A")),
  ]);
  expect(outline(model).slice(2)).toEqual(["tool: cat gave A", "tool: cat gave B"]);
});

test("a model call inside a tool span is a subagent of that call", async () => {
  const model = await modelOf([
    span("m", 1, chat([user("go")], asks("1", "ask", {}), 5)),
    span("t", 3, tool("ask", {}, "done", "1")),
    span("s", 4, chat([user("look")], said("done"), 7), under("t")),
  ]);
  expect(outline(model, 1)).toEqual(["task: look", "model: done"]);
  expect(model.trajectories[0].subagentLinks).toMatchObject([{ child: "sub1", call: "main.m1.p0" }]);
  expect(model.trajectories.map(({ usage }) => usage.inputTokens)).toEqual([5, 7]);
});

test("without content, tool spans are the calls of the reply before them", async () => {
  const model = await modelOf([
    span("m", 1, chat(undefined, undefined, 5)),
    span("a", 3, tool("ls")),
    span("b", 4, tool("cat", "{'f': 1")),
  ]);
  const [unrecorded, unparsed] = model.trajectories[0].messages[0].parts;
  expect([unrecorded.toolName, unrecorded.arguments, unrecorded.malformed]).toEqual(["ls", undefined, undefined]);
  expect(unparsed).toMatchObject({ rawArguments: "{'f': 1", rawArgumentsFrom: "tool" });
});

test("a failed request and its retry share one prompt", async () => {
  const failed = { status: { code: 2, message: "429" }, ...under("gone") };
  const model = await modelOf([
    span("a", 1, chat([user("hi")]), failed),
    span("b", 3, chat([user("hi")], said("hello"))),
  ]);
  expect(outline(model)).toEqual(["human: hi", "error: 429", "model: hello"]);
});

test("a list of messages that was cut is damage, not a prompt", async () => {
  const { model, inspection } = await readOne({ "a.jsonl": [span("a", 1, chat('[{"role":"us', said("hello")))] });
  expect([inspection.verdict, outline(model)]).toEqual(["partial", ["model: hello"]]);
});

const event = (name, attributes) => ({ name: `gen_ai.${name}`, attributes });

// biome-ignore format: one case a line
test.each([
  [[event("tool.message", { content: '{"f":"a"}' }), event("choice", { message: '[{"text":"A"}]' })]],
  [[event("tool.message", { "gen_ai.tool.input": '{"f":"a"}' }), event("tool.message", { "gen_ai.tool.output": "A" })]],
])("a tool's arguments and result in events, as Strands writes them: %#", async (events) => {
  const model = await modelOf([span("t", 1, { "tool.name": "cat", "tool.status": "error" }, { events })]);
  expect(outline(model)).toEqual(['model: cat({"f":"a"})', "tool: cat failed A"]);
});

test("messages in the event of an operation's details", async () => {
  const events = [event("client.inference.operation.details", span("", 1, chat([user("hi")], said("yes"))).attributes)];
  expect(outline(await modelOf([span("m", 1, chat(), { events })]))).toEqual(["human: hi", "model: yes"]);
});

test("structured OTLP values", async () => {
  const args = { kvlistValue: { values: [{ key: "n", value: { arrayValue: { values: [{ intValue: "2" }] } } }] } };
  const attributes = [
    { key: "gen_ai.tool.name", value: { stringValue: "sum" } },
    { key: "gen_ai.tool.call.arguments", value: args },
  ];
  expect(outline(await modelOf([span("t", 1, {}, { attributes })]))[0]).toBe('model: sum({"n":[2]})');
});

test.each([
  ["1", ['model: cat({"f":"a"})', "tool: cat gave A"], 1],
  ["2", ['model: cat({"f":"a"})', "tool: cat gave undefined"], 0],
])("a tool span inside another is the same run unless its call differs: %s", async (id, lines, repeated) => {
  const model = await modelOf([
    span("o", 1, tool("cat", { f: "a" }, undefined, "1")),
    span("i", 2, tool("cat", undefined, "A", id), under("o")),
  ]);
  expect([outline(model), model.ledger.repeated]).toEqual([lines, repeated]);
});

test.each([
  [undefined, 30],
  [5, 5],
])("an agent span's total counts only where its calls have none: %s", async (own, total) => {
  const model = await modelOf([
    span("a", 1, { "operation.name": "invoke_agent", "usage.input_tokens": 30 }),
    span("m", 2, chat([user("hi")], said("yes"), own), under("a")),
  ]);
  expect(model.trajectories[0].usage).toEqual({ inputTokens: total, incomplete: true });
});

test("a loop of parents is read", async () => {
  const model = await modelOf([
    span("a", 1, chat([user("hi")], said("yes")), under("b")),
    span("b", 1, {}, under("a")),
  ]);
  expect(outline(model)).toEqual(["human: hi", "model: yes"]);
});

test("Jaeger, with messages as events", async () => {
  const pairs = (fields) => Object.entries(fields).map(([key, value]) => ({ key, value }));
  const logs = [
    { event: "gen_ai.user.message", content: '[{"text":"hi"}]' },
    { event: "gen_ai.choice", message: '[{"text":"hello"}]' },
  ].map((fields) => ({ fields: pairs(fields) }));
  const tags = pairs({ "gen_ai.request.model": "m" });
  const spans = [{ traceID: "t", spanID: "a", startTime: 1780000000000000, duration: 1500, tags, logs }];
  const { model } = await readOne({ "a.json": { data: [{ traceID: "t", spans }] } });
  expect(outline(model)).toEqual(["human: hi", "model: hello"]);
  expect(model.trajectories[0].messages[1]).toMatchObject({ timestamp: "2026-05-28T20:26:40.000Z", durationMs: 1.5 });
});

test("Tempo, with indexed messages in the order of their numbers", async () => {
  const attributes = Object.entries({ "request.model": "m", "prompt.10.content": "b", "prompt.2.content": "a" }).map(
    ([key, stringValue]) => ({ key: `gen_ai.${key}`, value: { stringValue } }),
  );
  const batches = [{ instrumentationLibrarySpans: [{ spans: [{ traceId: "t", spanId: "a", attributes }] }] }];
  expect(outline((await readOne({ "a.json": { batches } })).model)).toEqual(["human: a", "human: b", "model: "]);
});
