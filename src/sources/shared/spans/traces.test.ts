import { describe, expect, test } from "vitest";
import { outline, readOne } from "../../../../test/support.js";

const span = (id, attributes, more = {}) => ({
  trace_id: "t",
  span_id: String(id),
  start_time: id,
  attributes,
  ...more,
});
const chat = (id, input, output?, more = {}) =>
  span(id, { "gen_ai.operation.name": "chat", "gen_ai.input.messages": input, "gen_ai.output.messages": output }, more);
const ran = (id, call, more = {}) => span(id, { gen_ai: { tool: { name: "add", call } } }, more);
const user = (content) => ({ role: "user", content });
const said = (content) => ({ role: "assistant", content });
const asks = (id, args = {}) => ({
  role: "assistant",
  parts: [{ type: "tool_call", id, name: "add", arguments: args }],
});
const gave = (id, content) => ({ role: "tool", tool_call_id: id, content });
const hi = user("hi");
const read = async (...records) => (await readOne({ "a.jsonl": records })).model;

describe("conversations", () => {
  test("an answer that was not recorded is taken from the next history", async () => {
    const model = await read(chat(1, [hi]), chat(2, [hi, asks("c"), gave("c", "2")], [said("two")]));
    expect(outline(model)).toEqual(["human: hi", "model: add({})", "tool: add gave 2", "model: two"]);
  });

  test("a call that a history quotes under another id is made once", async () => {
    const model = await read(chat(1, [hi], [asks(undefined)]), chat(2, [hi, asks("c"), gave("c", "2")], [said("two")]));
    expect(outline(model)).toEqual(["human: hi", "model: add({})", "tool: add gave 2", "model: two"]);
  });

  test("a call that only a history has is kept beside the recorded answer", async () => {
    const model = await read(chat(1, [hi], [said("wait")]), chat(2, [hi, asks("c"), gave("c", "2")], [said("two")]));
    expect(outline(model)).toEqual(["human: hi", "model: wait", "model: add({})", "tool: add gave 2", "model: two"]);
  });

  test("spans that quote only what is new are one conversation", async () => {
    const model = await read(
      chat(1, [hi], [asks("c")]),
      chat(2, [gave("c", "2")], [said("two")]),
      chat(3, [user("thanks")], [said("bye")]),
    );
    expect(outline(model)).toEqual([
      "human: hi",
      "model: add({})",
      "tool: add gave 2",
      "model: two",
      "human: thanks",
      "model: bye",
    ]);
  });

  test.each([
    ["alone", [hi]],
    ["after the last reply", [said("a"), hi]],
  ])("a prompt that is sent again, and quoted %s, is a new turn", async (_, input) => {
    const model = await read(chat(1, [hi], [said("a")]), chat(2, input, [said("b")]));
    expect(outline(model)).toEqual(["human: hi", "model: a", "human: hi", "model: b"]);
  });

  test("a prompt that each step of its turn quotes is one", async () => {
    const model = await read(chat(1, [hi], [asks("c")]), chat(2, [hi], [said("b")]));
    expect(outline(model)).toEqual(["human: hi", "model: add({})", "model: b"]);
  });

  test("text after the result of a provider's tool stays after it, and its tokens count once", async () => {
    const parts = [
      { type: "server_tool_call", id: "c", name: "add", server_tool_call: {} },
      { type: "server_tool_call_response", id: "c", server_tool_call_response: "2" },
      { type: "text", content: "two" },
    ];
    const answer = { role: "assistant", parts };
    const first = chat(1, [hi], [answer]);
    first.attributes["gen_ai.usage.input_tokens"] = 7;
    const model = await read(first, chat(2, [hi, answer, user("on")], [said("b")], { trace_id: "u" }));
    expect(outline(model)).toEqual([
      "human: hi",
      "model: add({})",
      "tool: add gave 2",
      "model: two",
      "human: on",
      "model: b",
    ]);
    expect(model.trajectories[0].usage.inputTokens).toBe(7);
  });

  test.each([[["length"]], ['["length"]'], ["length"]])(
    "the span's finish reasons %j end its reply",
    async (reasons) => {
      const call = chat(1, [hi], [said("a")]);
      call.attributes["gen_ai.response.finish_reasons"] = reasons;
      expect((await read(call)).trajectories[0].messages[1].stopReason).toBe("limit");
    },
  );

  test.each([
    ["first", ["bare", "full"]],
    ["second", ["full", "bare"]],
    ["first, under the same name", ["bare", "bare"]],
  ])("of two instrumentors, the one without call ids comes %s", async (place, names) => {
    const spans = [0, 1].flatMap((side) => {
      const id = (name) => (place.startsWith("first") === (side === 0) ? undefined : name);
      const all = [
        hi,
        asks(id("c"), { n: 1 }),
        gave(id("c"), "1"),
        asks(id("d"), { n: 2 }),
        gave(id("d"), "2"),
        said("done"),
      ];
      return [1, 3, 5].map((end) =>
        chat(end * 10 + side, all.slice(0, end), [all[end]], { name: names[side], end_time: end * 10 + 5 }),
      );
    });
    expect(outline(await read(...spans))).toEqual([
      "human: hi",
      'model: add({"n":1})',
      "tool: add gave 1",
      'model: add({"n":2})',
      "tool: add gave 2",
      "model: done",
    ]);
  });

  test("a reply that ends with the result of a provider's tool keeps its stop reason", async () => {
    const parts = [...asks("c").parts, { type: "server_tool_call_response", id: "c", response: "2" }];
    const model = await read(chat(1, [hi], [{ role: "assistant", parts, finish_reason: "length" }]));
    expect(outline(model)).toEqual(["human: hi", "model: add({})", "tool: add gave 2"]);
    expect(model.trajectories[0].messages[1].stopReason).toBe("limit");
  });

  test("an output may hold a result and the prompt again", async () => {
    const model = await read(chat(1, [hi], [hi, asks("c"), gave("c", "2")]));
    expect(outline(model)).toEqual(["human: hi", "model: add({})", "tool: add gave 2"]);
  });

  test("text in the user's role where a result is due is no prompt", async () => {
    const model = await read(chat(1, [hi], [asks("c")]), chat(2, [hi, asks("c"), user("It gave 2")], [said("two")]));
    expect([outline(model)[2], model.capabilities.results]).toEqual(["harness user: It gave 2", false]);
  });

  test("a result whose call is nowhere is kept", async () => {
    const model = await read(chat(1, [hi, gave("c", "2")], [said("two")]));
    expect(outline(model)).toEqual(["human: hi", "tool: ? gave 2", "model: two"]);
  });

  test("a result whose call only a tool span records is given once", async () => {
    const model = await read(
      chat(1, [hi], [said("wait")]),
      ran(2, { id: "c", arguments: "{}" }),
      chat(3, [hi, said("wait"), gave("c", "2")], [said("two")]),
    );
    expect(outline(model).slice(2)).toEqual(["harness assistant: add({})", "tool: add gave 2", "model: two"]);
  });

  test("arguments pair a run with its call in any order of their keys", async () => {
    const parts = [...asks("c", { a: 1, b: 2 }).parts, ...asks("d", { a: 3, b: 4 }).parts];
    const model = await read(
      chat(1, [hi], [{ role: "assistant", parts }]),
      ran(2, { arguments: '{"b":4,"a":3}', result: "7" }),
    );
    expect(model.trajectories[0].messages[2].parts).toMatchObject([{ callId: "d", content: "7" }]);
  });

  test("an unknown role is reported once, however often it is quoted", async () => {
    const history = [hi, { role: "critic", content: "no" }];
    const model = await read(chat(1, history, [said("a")]), chat(2, [...history, said("a"), user("on")], [said("b")]));
    expect(model.ledger.unknownTypes).toMatchObject([{ level: "role", type: "critic", count: 1 }]);
  });

  test("of a span that is written twice, the later copy counts", async () => {
    const model = await read(chat(1, [hi]), chat(1, [hi], [said("a")]));
    expect([outline(model), model.ledger.repeated]).toEqual([["human: hi", "model: a"], 1]);
  });
});

describe("envelopes", () => {
  const thrown = (message) => ({ name: "exception", attributes: { "exception.message": message } });

  test.each([
    { status: { code: "STATUS_CODE_ERROR", message: "no" } },
    { status: { status_code: "ERROR", description: "no" } },
    { status_code: "Error", status_message: "no" },
    { status: { code: 2 }, events: [thrown("first"), thrown("no"), { name: "retry" }] },
    { attributes: { "gen_ai.tool.name": "add", error: true, "otel.status_description": "no" } },
    { attributes: { "gen_ai.tool.name": "add", "error.type": "KeyError" }, events: [thrown("no")] },
  ])("%j marks a failure", async (more) => {
    expect(outline(await read(ran(1, {}, more)))[1]).toBe("tool: add failed no");
  });

  test.each([
    { parentSpanId: "1" },
    { parent: { span_id: "1" } },
    {
      references: [
        { refType: "FOLLOWS_FROM", spanID: "9" },
        { refType: "CHILD_OF", spanID: "1" },
      ],
    },
  ])("%j names the parent", async (more) => {
    const agent = span(1, { "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": "clerk" });
    expect((await read(agent, chat(2, [hi], [said("a")], more))).agents).toMatchObject([{ name: "clerk" }]);
  });

  test.each([
    [{ resourceMetrics: [{}] }, { noise: 1 }],
    [{ resourceSpans: [] }, { noise: 1 }],
    [{ resourceLogs: [{}] }, { unknown: 1, unknownTypes: [{ type: "resourceLogs" }] }],
    [{ note: "flushed" }, { unknown: 1 }],
    [{ spans: [7] }, { damaged: 1 }],
    [{ spans: [{ name: "no ids" }] }, { damaged: 1 }],
    [{ resourceSpans: "none" }, { damaged: 1 }],
  ])("%j counts as %j", async (record, ledger) => {
    expect((await read(chat(1, [hi], [said("a")]), record)).ledger).toMatchObject({ total: 2, mapped: 1, ...ledger });
  });
});
