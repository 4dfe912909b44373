import { describe, expect, test } from "vitest";
import { modelsOf, outline, readFiles, readOne } from "../../../test/support.js";

const ask = (content, more = {}) => ["user.message", { content, ...more }];
const say = (content, more = {}) => ["assistant.message", { content, ...more }];
const use = (toolCallId, name, args = {}) => say("", { toolRequests: [{ toolCallId, name, arguments: args }] });
const begin = (toolCallId, toolName) => ["tool.execution_start", { toolCallId, toolName, arguments: {} }];
const end = (more) => ["tool.execution_complete", { toolCallId: "c", success: true, ...more }];
const paid = (usage) => ["session.usage_record", { usage }];
const of = (agentId, [type, data]) => [type, data, { agentId }];

/** A log that opens with a prompt. `told` is what follows that. */
async function read(...events) {
  const start = ["session.start", { sessionId: "s", producer: "copilot-agent", selectedModel: "first" }];
  const envelope = { parentId: null, timestamp: "2026-01-01T00:00:00Z" };
  const { model, inspection } = await readOne({
    "events.jsonl": [start, ask("go"), ...events].map(([type, data, more], index) => ({
      type,
      data,
      id: `e${index}`,
      ...envelope,
      ...more,
    })),
  });
  return { model, main: model.trajectories[0], told: outline(model).slice(1), verdict: inspection.verdict };
}

test.each([
  ["system.message", { content: "Help." }, "system: Help."],
  ["system.notification", { content: "The build ended." }, "harness user: The build ended."],
  ["user.message", { content: "Go on.", isAutopilotContinuation: true }, "harness user: Go on."],
  ["user.message", { content: "Go on.", source: "system" }, "harness user: Go on."],
  ["session.error", { errorType: "quota", message: "No quota." }, "error: No quota."],
  ["tool.user_requested", { toolCallId: "c", toolName: "bash", arguments: {} }, "command: bash({})"],
  ["tool.execution_start", { toolCallId: "c", toolName: "bash", arguments: {} }, "harness assistant: bash({})"],
])("who wrote %s with %j", async (type, data, expected) => {
  const { told, verdict } = await read([type, data]);
  expect([told, verdict]).toEqual([[expected], "ok"]);
});

const [OPEN, CLOSE] = [
  ["assistant.turn_start", {}],
  ["assistant.turn_end", {}],
];
/** An event that the next one names as its parent, and that is not in the stream. */
const MISSING = undefined;

// biome-ignore format: one case a line
test.each([
  ["a result", [use("c", "bash"), begin("c", "bash"), MISSING], 6],
  ["a reply with a call", [MISSING, begin("c", "bash"), end()], 4],
  ["the last reply", [MISSING], 4],
  ["events that it never shows", [MISSING, use("c", "bash"), MISSING, begin("c", "bash"), MISSING, end(), MISSING], undefined],
  ["the result of a call that was stopped", [use("c", "bash"), begin("c", "bash"), ["abort", {}], MISSING], undefined],
  ["a result that no event names", [use("c", "bash"), begin("c", "bash")], undefined],
])("the gap in a stream that lacks %s", async (_, events, line) => {
  const records = [["session.tools_updated", {}, { ephemeral: true }], ask("go"), OPEN, ...events, CLOSE].flatMap((event, index) =>
    event ? [{ type: event[0], data: event[1], id: `e${index}`, parentId: `e${index - 1}`, timestamp: "2026-01-01T00:00:00Z", ...event[2] }] : [],
  );
  const { model } = await readOne({ "stream.jsonl": [...records, { type: "result", sessionId: "s" }] });
  expect([model.provenance.face, model.losses.map(({ loc }) => loc.line)]).toEqual(["stream", line ? [line] : []]);
});

test("the system prompt is kept once for each change", async () => {
  const { told } = await read(...["A", "A", "B"].map((content) => ["system.message", { content }]));
  expect(told).toEqual(["system: A", "system: B"]);
});

test.each([
  [["abort", { reason: "user initiated" }], "interrupt"],
  [ask("also this", { delivery: "steering" }), "queued-prompt"],
])("%j cuts into the turn", async (event, signal) => {
  expect((await read(say("ok"), event)).main.turns[0].steeringSignal).toBe(signal);
});

test.each([
  ["session.model_change", { newModel: "second", reasoningEffort: "high" }, ["second", "high", "new"]],
  ["session.model_change", { newModel: "auto" }, [undefined, undefined, "new"]],
  ["session.resume", { selectedModel: "second" }, ["second", undefined, "resumed"]],
])("%s with %j holds for the replies after it", async (type, data, expected) => {
  const { model, main } = await read(say("a"), [type, data], say("b"));
  const [, before, after] = main.messages;
  expect([before.model, after.model, after.effort, model.sessions[0].lifecycle]).toEqual(["first", ...expected]);
});

test.each([
  ["repeats its reply", (thought) => [say("a", { reasoningText: "Hm." }), thought], ["model: <reasoning Hm.> | a"]],
  ["follows its reply", (thought) => [say("a"), thought], ["model: a | <reasoning Hm.>"]],
  ["comes before its reply", (thought) => [thought, say("a")], ["model: <reasoning Hm.> | a"]],
])("reasoning that %s is in it once", async (_, events, expected) => {
  expect((await read(...events(["assistant.reasoning", { content: "Hm." }]))).told).toEqual(expected);
});

test("attachments of a prompt and of a result are parts", async () => {
  const { main } = await read(
    ask("see", { attachments: [{ type: "file", path: "/srv/a.txt" }] }),
    use("c", "view"),
    end({ result: { content: "An image.", binaryResultsForLlm: [{ mimeType: "image/png", data: "AAAA" }] } }),
  );
  expect([main.messages[1].parts[1], main.messages[3].parts[1]]).toMatchObject([
    { partType: "file", uri: "/srv/a.txt" },
    { partType: "image", mediaType: "image/png", byteSize: 3 },
  ]);
});

describe("calls", () => {
  test("the start of a call repeats its request, and a custom tool's input is no JSON", async () => {
    const request = { toolCallId: "c", name: "apply_patch", arguments: "*** Begin Patch", type: "custom" };
    const { told } = await read(say("", { toolRequests: [request] }), begin("c", "apply_patch"));
    expect(told).toEqual(['model: apply_patch("*** Begin Patch")']);
  });

  test.each([
    [
      { success: false, error: { code: "denied", message: "No." } },
      { failure: "refused", content: "No." },
    ],
    [{ success: false, error: { code: "rejected", message: "No." } }, { failure: "refused" }],
    [{ toolTelemetry: { metrics: { exit_code: 2 } } }, { failure: "failed", exitCode: 2 }],
    [{ result: { content: "Output too large to read." } }, { isError: false, truncated: true }],
  ])("the result %j", async (data, marks) => {
    expect((await read(use("c", "bash"), end(data))).main.messages[2].parts).toMatchObject([marks]);
  });
});

describe("compactions", () => {
  const compactionTokensUsed = { model: "small", inputTokens: 800, outputTokens: 40 };
  const complete = (more) => ["session.compaction_complete", { success: true, compactionTokensUsed, ...more }];

  test.each([
    ["manual", "manual"],
    ["threshold", "auto"],
  ])("one with the trigger %s has its summary, its sizes and its cost", async (trigger, expected) => {
    const { main, told } = await read(
      ["session.compaction_start", { trigger }],
      complete({ summaryContent: "so far", preCompactionTokens: 900, postCompactionTokens: 50 }),
    );
    expect(told).toEqual(["summary: so far"]);
    expect(main).toMatchObject({
      compactionRecords: [{ semantics: "summary", trigger: expected, tokensBefore: 900, tokensAfter: 50 }],
      sideCalls: [{ purpose: "compaction", model: "small" }],
      usage: { inputTokens: 800, outputTokens: 40 },
    });
  });

  test("one that failed is only paid for", async () => {
    const { main } = await read(complete({ success: false }));
    expect([main.compactionRecords, main.usage.inputTokens]).toEqual([[], 800]);
  });

  test("one without its summary is degraded", async () => {
    expect((await read(complete())).model.grades.CompactionRecord).toBe("degraded");
  });

  test("a truncation prunes", async () => {
    const sizes = { preTruncationTokensInMessages: 900, postTruncationTokensInMessages: 600 };
    expect((await read(["session.truncation", sizes])).main.compactionRecords).toMatchObject([
      { semantics: "prune", trigger: "auto", tokensBefore: 900, tokensAfter: 600 },
    ]);
  });
});

describe("usage", () => {
  const shutdown = (inputTokens) => ["session.shutdown", { modelMetrics: { m: { usage: { inputTokens } } } }];

  test("a record gives its reply the counts, with the cache already in the input", async () => {
    const usage = { inputTokens: 100, outputTokens: 9, cacheReadTokens: 60, cacheWriteTokens: 10, reasoningTokens: 4 };
    const { main } = await read(paid({ ...usage, model: "second", finishReason: "length", duration: 700 }), say("a"));
    expect(main.messages[1]).toMatchObject({ usage, model: "second", stopReason: "limit", durationMs: 700 });
  });

  test("a record of another call is not the reply's", async () => {
    const { main } = await read(paid({ apiCallId: "x", inputTokens: 9 }), say("a", { apiCallId: "y" }));
    expect(main.messages[1].usage).toBeUndefined();
    expect(main.sideCalls).toMatchObject([{ purpose: "other", usage: { inputTokens: 9 } }]);
  });

  test("totals count only up to the first usage record", async () => {
    const { main } = await read(say("a"), shutdown(100), paid({ inputTokens: 30 }), say("b"), shutdown(130));
    expect([main.messages[2].usage.inputTokens, main.usage.inputTokens]).toEqual([30, 130]);
  });
});

test("a subagent has its own model and its own end, and hangs from the agent that called it", async () => {
  const { model } = await read(
    use("outer", "task", { mode: "background" }),
    of("a", ["subagent.started", { toolCallId: "outer", agentName: "explore" }]),
    of("a", ["subagent.configured", { model: "small" }]),
    of("a", use("inner", "task", { mode: "sync" })),
    of("a", begin("inner", "task")),
    of("b", ["subagent.started", { toolCallId: "inner" }]),
    of("b", say("stuck")),
    of("b", ["subagent.failed", { toolCallId: "inner" }]),
    of("a", ["subagent.completed", { toolCallId: "outer" }]),
  );
  expect(model.trajectories).toMatchObject([
    { subagentLinks: [{ kind: "background", call: "main.m1.p0", child: "sub1" }] },
    { subagentLinks: [{ kind: "foreground", call: "sub1.m0.p0", child: "sub2" }], turnEndReason: "completed" },
    { turnEndReason: "error" },
  ]);
  expect(model.agents[1]).toMatchObject({ name: "explore", model: "small" });
});

test.each([
  ...["user.message", "system.message", "system.notification", "assistant.message"]
    .concat("tool.execution_start", "tool.execution_complete")
    .map((type) => [[type, {}], "damaged"]),
  [[...ask("go"), { id: "e1" }], "repeated"],
  [["assistant.turn_start", { turnId: "0" }], "noise"],
  [["session.start", { sessionId: "s" }], "unknown"],
  [["session.telepathy", {}], "unknown"],
])("%j is counted as %s, and adds no message", async (event, fate) => {
  const { model, told } = await read(event);
  expect([model.ledger[fate], told]).toEqual([1, []]);
});

test.each([
  ["bash", "no such file\n<exited with exit code 2>", 2],
  ["read_bash", "<shellId: 0 completed with exit code 1>", 1],
  ["view", "<exited with exit code 2>", undefined],
])("the result of %s that ends in %j has the exit code %s", async (tool, content, exitCode) => {
  const { main } = await read(use("c", tool), end({ result: { content } }));
  expect(main.messages.at(-1).parts[0].exitCode).toBe(exitCode);
});

test("a result whose text moved to another key is drift", async () => {
  const { model } = await read(use("c", "bash"), end({ result: { body: "ok" } }));
  expect(model.ledger.unknownTypes).toMatchObject([{ level: "field", type: "body" }]);
});

test.each([
  ["assistant.turn_start", "partial"],
  ["model.model_call_started", "ok"],
])("%s under a missing parent gives %s", async (type, verdict) => {
  expect((await read([type, {}, { parentId: "gone" }])).verdict).toBe(verdict);
});

describe("whole files", () => {
  const line = (type, data, id, more = {}) => ({
    type,
    data,
    id,
    parentId: null,
    timestamp: "2026-01-01T00:00:00Z",
    ...more,
  });
  const start = (sessionId) => line("session.start", { sessionId, producer: "copilot-agent" }, sessionId);
  const typed = (content) => line("user.message", { content }, content);
  const streamed = (content, sessionId?) => [
    line("session.tools_updated", {}, `tools ${content}`, { ephemeral: true }),
    typed(content),
    ...(sessionId ? [{ type: "result", sessionId }] : []),
  ];

  test.each([
    [
      [start("s"), typed("a"), start("t"), typed("b")],
      [
        ["s", "human: a"],
        ["t", "human: b"],
      ],
    ],
    [
      [...streamed("a", "s"), ...streamed("b", "t")],
      [
        ["s", "human: a"],
        ["t", "human: b"],
      ],
    ],
    [[...streamed("a", "s"), ...streamed("b", "s"), ...streamed("a", "s")], [["s", "human: a", "human: b"]]],
    [
      [...streamed("a", "s"), ...streamed("b")],
      [
        ["s", "human: a"],
        [undefined, "human: b"],
      ],
    ],
  ])("joined files, case %#", async (records, sessions) => {
    const models = modelsOf(await readFiles({ "a.jsonl": records }));
    expect(models.map((model) => [model.sessions[0]?.id, ...outline(model)])).toEqual(sessions);
  });

  test("a log without its start is a fragment", async () => {
    expect((await readOne({ "a.jsonl": [typed("a")] })).inspection.verdict).toBe("partial");
  });
});

test.each([
  ["go on", [3, 900], 900],
  ["start again", [2, 700], 900],
])("shutdown totals that %s at a resume count once", async (_, second, expected) => {
  const shutdown = ([count, inputTokens]) => [
    "session.shutdown",
    {
      modelMetrics: {
        first: { requests: { count, cost: 9 }, usage: { inputTokens }, totalNanoAiu: inputTokens * 1e9 },
      },
    },
  ];
  const { main } = await read(
    say("a"),
    shutdown([1, 200]),
    ["session.resume", {}],
    say("b"),
    say("c"),
    shutdown(second),
  );
  expect([main.usage.inputTokens, main.statedCosts[0].amount]).toEqual([expected, 9]);
});

test.each([
  ["1.0.10", "ok"],
  ["1.0.20", "partial"],
])("in a log of %s, a reply whose parent was not saved is %s", async (copilotVersion, verdict) => {
  const events = [
    ["session.start", { sessionId: "s", producer: "copilot-agent", copilotVersion }],
    ask("go"),
    ["assistant.message", { content: "Done." }],
  ];
  const lines = events.map(([type, data], index) => ({
    type,
    data,
    id: `e${index}`,
    timestamp: "2026-01-01T00:00:00Z",
    parentId: [null, "e0", "shown"][index],
  }));
  expect((await readOne({ "events.jsonl": lines })).inspection.verdict).toBe(verdict);
});
