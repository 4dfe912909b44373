import { describe, expect, test } from "vitest";
import { outline, readOne } from "../../../test/support.js";

const words = (text) => [{ type: "text", text }];

/** `told` is what follows the first message. */
async function readAll(files) {
  const { model, inspection } = await readOne(files);
  return { model, main: model.trajectories[0], told: outline(model).slice(1), verdict: inspection.verdict };
}

describe("Kimi Code", () => {
  const event = (type, more = {}) => ({ type: "context.append_loop_event", event: { type, ...more } });
  const append = (role, content, more = {}) => ({
    type: "context.append_message",
    message: { role, content, ...more },
  });
  const use = event("tool.call", { toolCallId: "c", name: "Bash", args: {} });
  const usage = {
    type: "usage.record",
    usage: { inputOther: 10, output: 2 },
    usageScope: "session",
    time: 1780000009000,
  };
  const log = (...records) => [
    { type: "metadata", protocol_version: "1.5", created_at: 1780000000000 },
    ...[append("user", words("go"), { id: "m", origin: { kind: "user" } }), ...records].map((record, index) => ({
      time: 1780000000000 + index,
      ...record,
    })),
  ];
  const read = (...records) => readAll({ "wire.jsonl": log(...records) });

  test.each([
    ["user", { kind: "skill_activation", trigger: "user-slash" }, "human"],
    ["user", { kind: "compaction_summary" }, "summary"],
    ["user", { kind: "cron_job" }, "task"],
    ["user", { kind: "shell_command", phase: "input" }, "command"],
    ["user", { kind: "shell_command", phase: "output" }, "harness user"],
    ["user", { kind: "injection", variant: "interruption" }, "interruption"],
    ["assistant", { kind: "hook_result" }, "harness assistant"],
    ["system", undefined, "system"],
  ])("a %s message from %j is %s", async (role, origin, author) => {
    expect((await read(append(role, words("a"), { origin }))).told).toEqual([`${author}: a`]);
  });

  test.each([
    [
      { type: "think", think: "Hm.", encrypted: "s" },
      { partType: "reasoning", content: "Hm.", signature: "s" },
    ],
    [
      { type: "image_url", imageUrl: { url: "data:image/png;base64,AAAA" } },
      { partType: "image", byteSize: 3 },
    ],
    [
      { type: "image_url", image_url: { url: "a.png" } },
      { partType: "image", uri: "a.png" },
    ],
    [
      { type: "audio_url", audioUrl: { url: "a.wav" } },
      { partType: "file", uri: "a.wav" },
    ],
    [
      { type: "video_url", video_url: { url: "a.mp4" } },
      { partType: "file", uri: "a.mp4" },
    ],
  ])("the part %j", async (part, expected) => {
    expect((await read(event("content.part", { part }))).main.messages[1].parts).toMatchObject([expected]);
  });

  test("an update gives the system prompt once for each change, and a snapshot declares the tools", async () => {
    const { model, told } = await read(
      ...["A", "A", "B"].map((systemPrompt) => ({ type: "config.update", systemPrompt })),
      {
        type: "llm.tools_snapshot",
        tools: [{ name: "Bash", parameters: { type: "object" } }],
      },
    );
    expect(told).toEqual(["system: A", "system: B"]);
    expect(model.tools).toMatchObject([{ name: "Bash", declared: true, inputSchema: { type: "object" } }]);
  });

  test.each([
    ["completed", "completed"],
    ["cancelled", "interrupted"],
    ["failed", "error"],
  ])("a turn that ended as %s", async (reason, expected) => {
    expect((await read({ type: "turn.ended", reason })).main.turnEndReason).toBe(expected);
  });

  test("cancelling a queued turn does not interrupt the running one", async () => {
    const { main, verdict } = await read(event("step.begin"), { type: "turn.cancel", target: "queued" });
    expect([main.turns[0].steeringSignal, verdict]).toEqual([undefined, "ok"]);
  });

  test("a call whose approval was cancelled is cancelled", async () => {
    const { told } = await read(
      use,
      { type: "permission.record_approval_result", toolCallId: "c", result: { decision: "cancelled" } },
      event("tool.result", { toolCallId: "c", result: { output: "x", isError: true } }),
    );
    expect(told[1]).toBe("tool: Bash cancelled x");
  });

  test("usage outside a step is a side call, once", async () => {
    expect((await read(usage, usage)).main.sideCalls).toMatchObject([{ purpose: "other", usage: { inputTokens: 10 } }]);
  });

  test("a microcompaction prunes, and above a fork's mark it is inherited, as a subagent is", async () => {
    const spawned = { type: "subagent.spawned", subagentId: "agent-0", parentToolCallId: "c", runInBackground: true };
    const { main, verdict } = await read(use, spawned, { type: "micro_compaction.apply" }, { type: "forked" });
    expect(main).toMatchObject({
      compactionRecords: [{ semantics: "prune", trigger: "auto", inherited: true }],
      subagentLinks: [{ kind: "background", call: "main.m1.p0", inherited: true }],
    });
    expect(verdict).toBe("ok");
  });

  test("an export's manifest has the version", async () => {
    const { model } = await readAll({ "agents/main/wire.jsonl": log(), "manifest.json": { kimiCodeVersion: "2.1.0" } });
    expect(model.provenance.producerVersion).toBe("2.1.0");
  });

  test("a subagent that no call names hangs from the main thread, and alone it has a task", async () => {
    const child = { "session_a/agents/agent-0/wire.jsonl": log() };
    const { main } = await readAll({
      "session_a/agents/main/wire.jsonl": log(append("user", words("on"))).toSpliced(1, 1),
      ...child,
    });
    expect(main.subagentLinks).toMatchObject([{ call: undefined, child: "sub1" }]);
    expect(outline((await readAll(child)).model)).toEqual(["task: go"]);
  });

  test.each([
    [append("user", words("go"), { id: "m" }), "repeated"],
    ...["context.undo", "subagent.spawned", "usage.record"].map((type) => [{ type }, "damaged"]),
    [event("content.part"), "damaged"],
    [event("tool.call"), "damaged"],
    [append("user"), "damaged"],
    [append("oracle", "a"), "unknown"],
    [event("telepathy"), "unknown"],
    [{}, "unknown"],
  ])("%j is counted as %s, and adds no message", async (record, fate) => {
    const { model, told } = await read(record);
    expect([model.ledger[fate], told]).toEqual([1, []]);
  });

  test("a stream's other meta lines are noise or unknown", async () => {
    const meta = (type) => ({ role: "meta", type, version: "2.1.0" });
    const lines = [
      meta("system.version"),
      meta("turn.step.retrying"),
      meta("telepathy"),
      { role: "assistant", content: "a" },
    ];
    expect((await readAll({ "out.jsonl": lines })).model.ledger).toMatchObject({ mapped: 2, noise: 1, unknown: 1 });
  });
});

describe("the Python CLI", () => {
  const wire = (...events) => [
    { type: "metadata", protocol_version: "1.4" },
    ...[["TurnBegin", { user_input: "go" }], ...events].map(([type, payload]) => ({
      timestamp: 1770000000.5,
      message: { type, payload },
    })),
  ];
  const read = (...events) => readAll({ "s/wire.jsonl": wire(...events) });

  test("steering is a queued prompt", async () => {
    const { main, told } = await read(["SteerInput", { user_input: "also this" }]);
    expect([told, main.turns[0].steeringSignal]).toEqual([["human: also this"], "queued-prompt"]);
  });

  test("an interrupted step ends the turn, and is not put down to a person", async () => {
    const { main } = await read(["StepInterrupted", {}], ["TurnEnd", {}]);
    expect([main.turnEndReason, main.turns[0].steeringSignal]).toEqual(["interrupted", undefined]);
  });

  test("a rejection under its older name is a refusal", async () => {
    const { told } = await read(
      ["ToolCall", { id: "c", function: { name: "Shell", arguments: "{}" } }],
      ["ApprovalRequest", { id: "r", tool_call_id: "c" }],
      ["ApprovalRequestResolved", { request_id: "r", response: "reject" }],
      ["ToolResult", { tool_call_id: "c", return_value: { is_error: true, message: "No." } }],
    );
    expect(told[1]).toBe("tool: Shell refused No.");
  });

  test("a subagent that no event names hangs from the main thread", async () => {
    const { main } = await readAll({ "s/wire.jsonl": wire(), "s/subagents/x/wire.jsonl": wire(["TurnEnd", {}]) });
    expect(main.subagentLinks).toMatchObject([{ call: undefined, child: "sub1" }]);
  });

  test.each([
    ["s/subagents/x/wire.jsonl", wire()],
    [
      "context_sub_1.jsonl",
      [
        { role: "_checkpoint", id: 0 },
        { role: "user", content: "go" },
      ],
    ],
  ])("a subagent alone in %s has a task", async (name, records) => {
    expect(outline((await readAll({ [name]: records })).model)).toEqual(["task: go"]);
  });

  test.each([
    ["TurnBegin", {}],
    ["ToolCall", {}],
    ["ToolCallPart", {}],
    ["ToolResult", {}],
    ["StepBegin", 7],
  ])("%s with the payload %j is damaged", async (type, payload) =>
    expect((await read([type, payload])).model.ledger.damaged).toBe(1),
  );
});
