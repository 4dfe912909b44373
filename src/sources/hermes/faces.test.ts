import { describe, expect, test } from "vitest";
import { modelsOf, outline, readFiles, readOne, sample } from "../../../test/support.js";

const outlines = async (files) =>
  modelsOf(await readFiles(files)).map((model) => [model.provenance.verdict, ...outline(model)]);

describe("the gateway's log", () => {
  const timestamp = "2026-05-28T20:00:00.000001";
  const meta = { role: "session_meta", tools: [], platform: "slack", timestamp };
  const turn = (content) => [
    { role: "user", content, timestamp },
    { role: "assistant", content: "ok", reasoning: null, finish_reason: "stop", timestamp },
  ];

  test("is known without its first line", async () => {
    const { inspection } = await readOne({ "7.jsonl": turn("a") });
    expect(inspection).toMatchObject({ source: "hermes", face: "gateway-log", session: "7", verdict: "ok" });
  });

  test("is not any list of messages with times", async () => {
    const { inspection } = await readOne({ "7.jsonl": turn("a").map(({ finish_reason, ...line }) => line) });
    expect(inspection.source).toBe("openai");
  });

  test("is split where it was joined to another", async () => {
    expect(await outlines({ "a.jsonl": [meta, ...turn("a"), meta, ...turn("b")] })).toEqual([
      ["ok", "human: a", "model: ok"],
      ["ok", "human: b", "model: ok"],
    ]);
  });
});

describe("saved trajectories", () => {
  const row = (...values) => ({
    conversations: [
      { from: "system", value: "You are a function calling AI model." },
      ...values.map((value, index) => ({ from: index % 2 ? "gpt" : "human", value })),
    ],
    timestamp: "2026-05-28T20:00:00",
    model: "m",
    completed: true,
  });
  const told = async (...rows) => (await outlines({ "a.jsonl": rows })).map((lines) => lines.toSpliced(1, 1));

  test("rows that go on from each other are one run, with its true first prompt", async () => {
    const rows = [row("a", "1"), row("b", "1", "b", "2"), row("c", "1", "b", "2", "c", "3"), row("a", "1")];
    expect(await told(...rows)).toEqual([
      ["ok", "human: a", "model: 1", "human: b", "model: 2", "human: c", "model: 3"],
      ["ok", "human: a", "model: 1"],
    ]);
  });

  test("the history may lack what Hermes asked itself", async () => {
    expect(await told(row("a", "1", "[System: Check.]", "2"), row("b", "2", "b", "3"))).toEqual([
      ["ok", "human: a", "model: 1", "harness user: [System: Check.]", "model: 2", "human: b", "model: 3"],
    ]);
  });

  test("equal rows are separate runs", async () => {
    expect(await told(row("a", "1"), row("a", "1"))).toHaveLength(2);
  });

  test("a later row without the earlier ones has lost its first prompt", async () => {
    expect(await told(row("b", "1", "b", "2"))).toEqual([["partial", "model: 1", "human: b", "model: 2"]]);
  });
});

test("a batch's row is named by its number, and has its time", async () => {
  const conversations = [{ from: "human", value: "a" }];
  const metadata = { timestamp: "2026-05-28T20:00:00" };
  const { model } = await readOne({
    "a.jsonl": [{ prompt_index: 0, conversations, metadata, toolsets_used: [], tool_stats: {} }],
  });
  expect(model.sessions).toMatchObject([{ id: "prompt-0", startedAt: metadata.timestamp }]);
});

describe("a trace", () => {
  const trace = (...messages) =>
    messages.map(([role, content], index) => ({
      parentUuid: index ? `u${index - 1}` : null,
      uuid: `u${index}`,
      sessionId: "s",
      version: "hermes-agent",
      type: role,
      message: { role, content, model: role === "assistant" ? "unknown" : undefined },
    }));

  test("has Hermes's outcomes, and not the time of its export", async () => {
    const { model } = await readOne(sample("hermes/trace.jsonl"));
    expect(model.provenance).toMatchObject({ source: "hermes", verdict: "ok", session: "20260528_202640_4be1c7" });
    expect(model.trajectories[0].messages[2]).toMatchObject({
      timestamp: undefined,
      parts: [{ failure: "failed", exitCode: 1 }],
    });
  });

  test.each([
    ["user", "[System: Go on.]", "ok", "harness user"],
    ["user", "[CONTEXT SUMMARY]: s", "partial", "summary"],
    ["assistant", "(empty)", "ok", "harness assistant"],
    ["assistant", "c", "partial", "model"],
  ])("with the %s text %j after a reply is %s", async (role, content, verdict, author) => {
    expect(await outlines({ "a.jsonl": trace(["user", "a"], ["assistant", "b"], [role, content]) })).toEqual([
      [verdict, "human: a", "model: b", `${author}: ${content}`],
    ]);
  });
});
