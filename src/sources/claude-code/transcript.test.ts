import { describe, expect, test } from "vitest";
import { jsonl, outline, readOne } from "../../../test/support.js";
import { claudeCode } from "./index.js";

/** Records that stand outside the chain, and have no `uuid`. */
const loose = (type, more = {}) => ({ type, ...more, uuid: undefined, parentUuid: undefined });
function chain(records, shared = {}) {
  let parentUuid = null;
  const envelope = { sessionId: "s", isSidechain: false, userType: "external", version: "2.1.80", ...shared };
  return records.map((record, index) => {
    if ("uuid" in record && !record.uuid) return record;
    const whole = { uuid: `${shared.agentId ?? "u"}${index}`, parentUuid, ...envelope, ...record };
    parentUuid = whole.uuid;
    return whole;
  });
}
const user = (content, more = {}) => ({ type: "user", message: { role: "user", content }, ...more });
const reply = (content, id = "r") => ({ type: "assistant", message: { id, role: "assistant", model: "m", content } });
const use = (name, input = {}) => reply([{ type: "tool_use", id: "c", name, input }], "call");
const result = (content, is_error, more) => user([{ type: "tool_result", tool_use_id: "c", content, is_error }], more);
const system = (subtype, more = {}) => ({ type: "system", subtype, ...more });
const attached = (type, fields = {}, more = {}) => ({ type: "attachment", attachment: { type, ...fields }, ...more });
const queue = (operation, content) => loose("queue-operation", { operation, content });

/** A transcript that opens with a prompt. `told` is what follows that. */
async function read(records, files = {}) {
  const { model, inspection } = await readOne({ "s.jsonl": chain([user("go"), ...records]), ...files });
  return { model, main: model.trajectories[0], told: outline(model).slice(1), verdict: inspection.verdict };
}

test.each([
  ["a local command", system("local_command", { content: "/cost" }), "command: /cost"],
  ["a skill", user("<command-message>ship</command-message>"), "task: <command-message>ship</command-message>"],
  ["a shell escape", user("<bash-input>ls</bash-input>"), "command: <bash-input>ls</bash-input>"],
  ["a prompt from the system", user("Go on.", { promptSource: "system" }), "harness user: Go on."],
  ["a typed tag", user("<system-reminder>?", { promptSource: "typed" }), "human: <system-reminder>?"],
  ["a row from the harness", user("Go on.", { rowSource: "harness" }), "harness user: Go on."],
  ["a hook's context", attached("hook_additional_context", { content: ["Use tabs."] }), "harness user: Use tabs."],
  ["a rendered attachment", attached("date", {}, { rendered: [{ content: "Monday" }] }), "harness user: Monday"],
  [
    "an attachment in the system's role",
    attached("date", {}, { rendered: [{ content: "Monday" }], renderedRole: "system" }),
    "system: Monday",
  ],
  [
    "a queued notification",
    attached("queued_command", { prompt: "Built.", commandMode: "task-notification" }),
    "harness user: Built.",
  ],
])("who wrote %s", async (_, record, expected) => {
  const { told, verdict } = await read([record]);
  expect([told, verdict]).toEqual([[expected], "ok"]);
});

test.each([
  ...["api-request-blob", "call-started", "declined-call"].map((type) => [
    loose(type, { message: user("go").message }),
    "repeated",
  ]),
  [{ type: "progress", data: { type: "bash_progress" } }, "noise"],
  [{ type: "progress", data: { type: "agent_progress" } }, "noise"],
  [system("turn_duration"), "noise"],
  [system(undefined, { content: "A hook ran." }), "noise"],
  [attached("date"), "noise"],
  [system(undefined), "damaged"],
  [loose("user", user("a")), "damaged"],
  [user(undefined), "damaged"],
  [reply(undefined), "damaged"],
  [{ type: "user", message: { role: "oracle", content: "a" } }, "unknown"],
  [{ type: "telepathy" }, "unknown"],
  [system("telepathy"), "unknown"],
  [attached("telepathy"), "unknown"],
])("%j is counted as %s, and adds no message", async (record, fate) => {
  const { model, told } = await read([record]);
  expect([model.ledger[fate], told]).toEqual([1, []]);
});

test("a prompt snapshot gives the system prompt once for each change, and the tools", async () => {
  const snapshot = (systemPrompt, tools) => attached("prompt_snapshot", { systemPrompt, tools });
  const tools = [{ schema: { name: "Read", input_schema: { type: "object" } } }];
  const { model, told } = await read([snapshot(["A", "B"]), snapshot(["A", "B"], tools), snapshot(["A", "C"])]);
  expect(told).toEqual(["system: A | B", "system: A | C"]);
  expect(model.tools).toMatchObject([{ name: "Read", declared: true, inputSchema: { type: "object" } }]);
});

test("the shape of a request declares its tools", async () => {
  const tools = [{ name: "Bash", description: "Runs it.", input_schema: { type: "object" } }];
  expect((await read([loose("api-request-shape", { shape: { tools } })])).model.tools).toMatchObject([
    { name: "Bash", declared: true, description: "Runs it.", inputSchema: { type: "object" } },
  ]);
});

test("the title that a person gave wins over the model's", async () => {
  const [generated, given] = [loose("ai-title", { aiTitle: "Auto" }), loose("custom-title", { customTitle: "Mine" })];
  const titleOf = async (...records) => (await read(records)).model.sessions[0].title;
  expect([await titleOf(generated), await titleOf(generated, given, generated)]).toEqual(["Auto", "Mine"]);
});

test("a microcompaction prunes, and opens no epoch", async () => {
  const microcompactMetadata = { trigger: "auto", preTokens: 900 };
  const { main } = await read([system("microcompact_boundary", { microcompactMetadata }), reply("ok")]);
  expect(main.compactionRecords).toMatchObject([{ semantics: "prune", trigger: "auto", tokensBefore: 900, atSeq: 1 }]);
  expect(main.contextEpochs).toHaveLength(1);
});

test("side calls come from their own file", async () => {
  const usage = { input_tokens: 5, cache_read_input_tokens: 20, output_tokens: 3 };
  const calls = [
    attached("model_call", { source: "compact", sent: { model: "big" } }),
    attached("model_call", { source: "compact", sent: { model: "big" }, came: { usage } }),
    attached("model_call", { source: "title", sent: { model: "small" }, came: { usage } }),
  ];
  const { main, verdict } = await read([], { "s/subagents/model-calls/calls.jsonl.record": jsonl(calls) });
  expect(main.sideCalls).toMatchObject([
    { purpose: "compaction", model: "big" },
    { purpose: "other", model: "small" },
  ]);
  expect([main.usage, verdict]).toEqual([{ inputTokens: 50, outputTokens: 6, cacheReadTokens: 40 }, "ok"]);
});

test("records that name the session they were copied from are inherited", async () => {
  const copied = user("go", { forkedFrom: { sessionId: "origin" } });
  const { model } = await readOne({ "s.jsonl": chain([copied, user("more")]) });
  expect(outline(model)).toEqual(["inherited human: go", "human: more"]);
  expect(model.sessions).toMatchObject([{ lifecycle: "forked", forkedFrom: "origin" }]);
});

describe("calls", () => {
  test("the result of a server's tool is in the reply that called it", async () => {
    const blocks = [
      { type: "server_tool_use", id: "c", name: "web_search", input: {} },
      { type: "web_search_tool_result", tool_use_id: "c", content: "hits" },
    ];
    expect((await read([reply(blocks)])).told).toEqual(["model: web_search({})", "tool: web_search gave hits"]);
  });

  test("arguments that did not parse keep their text", async () => {
    const { main } = await read([use("Bash", { __unparsedToolInput: { raw: '{"a', len: 3 } })]);
    expect(main.messages[1].parts).toMatchObject([{ malformed: true, rawArguments: '{"a', arguments: undefined }]);
  });

  test.each([
    ["The user doesn't want to proceed with this tool use.", true, { failure: "refused" }],
    ["Permission to use Bash has been denied.", true, { failure: "refused" }],
    ["<tool_use_error>Sibling tool call errored</tool_use_error>", true, { failure: "cancelled" }],
    ["Permission to use Bash has been denied.", false, { failure: undefined }],
    ["<persisted-output>a</persisted-output>", false, { truncated: true }],
  ])("the result %j, as an error: %s", async (content, isError, marks) => {
    expect((await read([use("Bash"), result(content, isError)])).main.messages[2].parts).toMatchObject([marks]);
  });
});

describe("the queue", () => {
  const NOTICE = "<task-notification>Built.</task-notification>";

  test.each([
    ["popAll", [queue("enqueue", "a"), queue("popAll"), queue("enqueue", "b"), queue("remove")], "human: b"],
    ["dequeue", [queue("enqueue", "a"), queue("enqueue", "b"), queue("dequeue"), queue("remove")], "human: b"],
    ["a notification", [queue("enqueue", NOTICE), queue("remove")], `harness user: ${NOTICE}`],
    [
      "an attachment before its removal",
      [queue("enqueue", "a"), attached("queued_command", { prompt: "a" }), queue("remove")],
      "human: a",
    ],
  ])("delivers one message after %s", async (_, records, expected) => {
    expect((await read([...records, reply("ok")])).told).toEqual([expected, "model: ok"]);
  });
});

describe("subagents", () => {
  const own = chain([user("look"), reply("seen")], { isSidechain: true, agentId: "x" });
  const progress = own.map(({ type, message, uuid }) => ({
    type: "progress",
    parentToolUseID: "c",
    data: { type: "agent_progress", agentId: "x", message: { type, message, uuid } },
  }));

  test.each([
    ["alone are a part of the subagent", {}, "partial", 0],
    ["only repeat its file", { "s/subagents/agent-x.jsonl": own }, "ok", 2],
  ])("progress records %s", async (_, files, expected, repeated) => {
    const { model, main, verdict } = await read([use("Task", { prompt: "look" }), ...progress, result("seen")], files);
    expect(outline(model, 1)).toEqual(["task: look", "model: seen"]);
    expect(main.subagentLinks).toMatchObject([{ kind: "foreground", call: "main.m1.p0", child: "sub1" }]);
    expect([verdict, model.ledger.repeated]).toEqual([expected, repeated]);
  });

  test.each([
    ["its result", [result("started", false, { toolUseResult: { agentId: "x", isAsync: true } })], {}],
    ["its meta file", [], { toolUseId: "c", requestShape: "background" }],
  ])("%s shows that a subagent runs in the background", async (_, records, meta) => {
    const files = { "s/subagents/agent-x.jsonl": own, "s/subagents/agent-x.meta.json": meta };
    const { main } = await read([use("Agent"), ...records], files);
    expect(main.subagentLinks).toMatchObject([{ kind: "background", call: "main.m1.p0", child: "sub1" }]);
  });

  test("one that no call names hangs from the main thread", async () => {
    const { main } = await read([], { "s/subagents/agent-x.jsonl": own });
    expect(main.subagentLinks).toMatchObject([{ call: undefined, child: "sub1" }]);
  });

  test("one that comes without its parent has a task and an id of its own", async () => {
    const { model } = await readOne({ "agent-x.jsonl": own });
    expect([model.sessions[0].id, outline(model)]).toEqual(["s/x", ["task: look", "model: seen"]]);
  });
});

test.each([
  [{}, ["/h/.claude/projects", "/h/.config/claude/projects"]],
  [{ CLAUDE_CONFIG_DIR: "/c" }, ["/c/projects"]],
])("with %j its sessions are in %s", (env, folders) => {
  expect(claudeCode.homes({ env, home: "/h", platform: "linux" })).toEqual(folders);
});
