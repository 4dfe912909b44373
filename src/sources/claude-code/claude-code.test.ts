import { expect, test } from "vitest";
import { folderWith, jsonl, outline, readFiles, readOne, sample } from "../../../test/support.js";

/** Chains records in order, unless one names its own parent. */
function chain(records, shared = {}) {
  let previous = null;
  return records.map((record, index) => {
    if (record.type === "queue-operation") return record;
    const envelope = {
      uuid: `${shared.agentId ?? "u"}${index}`,
      parentUuid: previous,
      sessionId: "s",
      isSidechain: false,
      userType: "external",
      version: "2.1.80",
    };
    const whole = { ...envelope, ...shared, ...record };
    previous = whole.uuid;
    return whole;
  });
}
const user = (content, extra = {}) => ({ type: "user", message: { role: "user", content }, ...extra });
const reply = (id, block, extra = {}) => ({
  type: "assistant",
  message: {
    id,
    role: "assistant",
    model: "m",
    content: [typeof block === "string" ? { type: "text", text: block } : block],
    usage: { input_tokens: 10, output_tokens: 1 },
  },
  ...extra,
});
const use = (id, name = "Bash", input = {}) => ({ type: "tool_use", id, name, input });
const result = (id, content, extra = {}, isError = undefined) =>
  user([{ type: "tool_result", tool_use_id: id, content, is_error: isError }], extra);
const read = (records) => readOne({ "s.jsonl": chain(records) });

test("a session brings its subagent, and each counts its own tokens", async () => {
  const { model } = await readOne(sample("claude-code/session/5f0c7a52-91be-4d07-a6c3-2e84b1d9c730.jsonl"));
  expect(model.trajectories.map(({ usage }) => [usage.inputTokens, usage.outputTokens])).toEqual([
    [6680, 283],
    [1245, 47],
  ]);
  expect(model.trajectories[0].subagentLinks).toMatchObject([
    { kind: "foreground", granularity: "transcript", child: "sub1" },
  ]);
  expect(model.agents[1]).toMatchObject({ origin: "subagent", name: "Explore" });
  expect(outline(model, 1)[0]).toBe("task: List every place that adds a UTC offset.");
});

test("the stream takes its output tokens from the result", async () => {
  const { inspection } = await readOne(sample("claude-code/stream.jsonl"));
  expect(inspection.counts.usage).toMatchObject({ inputTokens: 1860, outputTokens: 52 });
});

test("only what a person typed is human", async () => {
  const { model } = await read([
    user("<command-name>/model</command-name>"),
    user("<local-command-stdout>Set</local-command-stdout>"),
    user([
      { type: "text", text: "<ide_opened_file>a</ide_opened_file>" },
      { type: "text", text: "fix it" },
    ]),
    user("expanded skill", { isMeta: true }),
    user("done", { origin: { kind: "task-notification" } }),
    {
      type: "assistant",
      isApiErrorMessage: true,
      message: { role: "assistant", model: "<synthetic>", content: "API Error" },
    },
    user("[Request interrupted by user]"),
  ]);
  expect(outline(model).map((line) => line.split(":")[0])).toEqual([
    "command",
    "harness user",
    "human",
    "harness user",
    "harness user",
    "error",
    "interruption",
  ]);
});

test("a rewind abandons a branch, and parallel calls do not", async () => {
  const { model } = await read([
    user("start"),
    reply("a", use("c1")),
    reply("a", use("c2")),
    result("c1", "one", { parentUuid: "u1" }),
    result("c2", "two", { parentUuid: "u2" }),
    user("wrong way"),
    reply("b", "going"),
    user("right way", { parentUuid: "u4" }),
  ]);
  expect(outline(model)).toEqual([
    "human: start",
    "model: Bash({}) | Bash({})",
    "tool: Bash gave one",
    "tool: Bash gave two",
    "abandoned human: wrong way",
    "abandoned model: going",
    "human: right way",
  ]);
});

test("a fork's copies count once, in the file that was begun first", async () => {
  const shared = [user("start"), reply("a", "hello")];
  const opened = (second) => ({
    type: "queue-operation",
    operation: "dequeue",
    timestamp: `2026-03-01T00:00:0${second}Z`,
  });
  const readings = await readFiles({
    "a.jsonl": [opened(5), ...chain([...shared, user("more"), reply("b", "again")], { sessionId: "fork" })],
    "b.jsonl": [opened(1), ...chain(shared, { sessionId: "origin" })],
  });
  expect(
    readings.map(({ inspection: { session, counts } }) => [
      session,
      counts.usage.inputTokens,
      counts.inheritedMessages,
    ]),
  ).toEqual([
    ["origin", 10, 0],
    ["fork", 10, 2],
  ]);
});

test.each([
  ["the queue alone", []],
  [
    "the queue and an attachment",
    [{ type: "attachment", attachment: { type: "queued_command", prompt: "also this" } }],
  ],
])("a prompt typed in mid-turn is one message, from %s", async (_, attachment) => {
  const queue = (operation, content) => ({ type: "queue-operation", operation, content });
  const { model } = await read([
    user("go"),
    reply("a", use("c")),
    queue("enqueue", "also this"),
    result("c", "ok"),
    queue("remove"),
    ...attachment,
    reply("b", "both"),
  ]);
  expect(outline(model).slice(2)).toEqual(["tool: Bash gave ok", "human: also this", "model: both"]);
  expect(model.trajectories[0].turns[0].steeringSignal).toBe("queued-prompt");
});

test("failed, refused and cancelled stay apart", async () => {
  const marks = [
    {},
    { toolDenialKind: "user-rejected" },
    { toolDenialKind: "user-rejected", toolCallEnded: "stopped_during_run" },
  ];
  const { model } = await read(
    marks.flatMap((mark, index) => [reply(`r${index}`, use(`c${index}`)), result(`c${index}`, "no", mark, true)]),
  );
  expect(outline(model).filter((line) => line.startsWith("tool"))).toEqual([
    "tool: Bash failed no",
    "tool: Bash refused no",
    "tool: Bash cancelled no",
  ]);
});

test("a compaction opens an epoch, and abandons nothing", async () => {
  const compactMetadata = { trigger: "auto", preservedMessages: { uuids: ["u1"] } };
  const { model, inspection } = await read([
    user("go"),
    reply("a", "long"),
    { type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid: "u1", compactMetadata },
    user("so far", { isCompactSummary: true }),
  ]);
  expect(model.trajectories[0].compactionRecords).toMatchObject([{ trigger: "auto", summary: "main.m2" }]);
  expect(model.trajectories[0].contextEpochs[1]).toMatchObject({
    baseline: "summary",
    baselineSeq: 2,
    kept: ["main.m1"],
  });
  expect(inspection.counts.abandonedMessages).toBe(0);
});

const delegation = (toolUseResult) => [
  user("go"),
  reply("a", use("c", "Task", { prompt: "look" })),
  result("c", "seen", { toolUseResult }),
];

test("an inline sidechain is tied to its call by its task", async () => {
  const [first, second, third] = chain(delegation({ totalToolUseCount: 0 }));
  const side = chain([user("look", { uuid: "x" }), reply("b", "seen", { uuid: "y" })], { isSidechain: true });
  const { model, inspection } = await readOne({ "s.jsonl": [first, second, ...side, third] });
  expect([inspection.verdict, outline(model, 1), model.trajectories[0].subagentLinks[0].call]).toEqual([
    "ok",
    ["task: look", "model: seen"],
    "main.m1.p0",
  ]);
});

test("a subagent beside the session is read only by its own parent", async () => {
  const child = (agentId, sessionId) =>
    chain([user("look"), reply("b", agentId)], { isSidechain: true, agentId, sessionId });
  const folder = folderWith({
    "s.jsonl": chain(delegation({ agentId: "mine" })),
    "agent-mine.jsonl": child("mine", "s"),
    "agent-other.jsonl": child("other", "t"),
  });
  const { model } = await readOne(`${folder}/s.jsonl`);
  expect([model.trajectories.length, outline(model, 1)[1]]).toEqual([2, "model: mine"]);
});

test("a missing subagent file degrades the link, and no other class", async () => {
  const { inspection } = await read(delegation({ agentId: "gone" }));
  expect(inspection.verdict).toBe("partial");
  expect(Object.keys(inspection.grades).filter((name) => inspection.grades[name] === "degraded")).toEqual([
    "SubagentLink",
  ]);
});

test("repeats, unknown types and damage are each accounted for", async () => {
  const records = chain([user("go"), reply("a", "hello")]);
  const { inspection } = await readOne({
    "s.jsonl": `${jsonl([...records, records[1], { type: "mode" }, { type: "telepathy" }])}{"type":"us`,
  });
  expect(inspection.ledger).toMatchObject({ total: 6, mapped: 2, repeated: 1, noise: 1, unknown: 1, damaged: 1 });
  expect(inspection.reasons.map(({ code, loc }) => [code, loc.line])).toEqual([
    ["damaged-records", 6],
    ["unknown-records", 5],
  ]);
});
