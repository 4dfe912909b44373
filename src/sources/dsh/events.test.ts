import { describe, expect, test } from "vitest";
import { folderWith, modelsOf, outline, readFiles, readOne } from "../../../test/support.js";

const header = (more = {}) => ({ type: "session", version: 4, id: "a", createdAt: 1, ...more });
const event = (type, data = {}, more = {}) => ({ type, data, ...more });
const words = (text) => [{ type: "text", text }];
const ask = (text, kind = "user") => event("user/message", { content: words(text), source: { kind } });
const reply = (content, more = {}) => event("assistant/message", { message: { content }, ...more });
const use = (id, name = "bash", args = {}) => reply([{ type: "tool-call", id, name, arguments: JSON.stringify(args) }]);
const give = (toolCallId, isError = false, more = {}) =>
  event("tool/result", { message: { role: "tool", toolCallId, content: words("x"), isError }, ...more });
const log = (...events) => [header(), event("turn/start", { turn: 1 }), ask("go"), ...events];

/** A log that opens with a prompt. `told` is what follows that. */
async function read(events, files = {}) {
  const { model, inspection } = await readOne({ "a.jsonl": log(...events), ...files });
  return { model, main: model.trajectories[0], told: outline(model).slice(1), verdict: inspection.verdict };
}

test.each([
  ["developer/message", undefined, "system"],
  ["system/message", undefined, "system"],
  ["steering/message", "user", "human"],
  ["user/message", "runtime-context", "harness user"],
  ["user/message", "goal", "task"],
  ["user/message", "compact-checkpoint", "summary"],
])("%s from %s is %s", async (type, kind, author) => {
  const { main, told, verdict } = await read([event(type, { content: words("a"), source: { kind } })]);
  expect([told, verdict]).toEqual([[`${author}: a`], "ok"]);
  expect(main.turns[0].steeringSignal).toBe(author === "human" ? "queued-prompt" : undefined);
});

test.each([
  [
    { type: "reasoning", text: "Hm." },
    { partType: "reasoning", content: "Hm." },
  ],
  [
    { type: "image", attachment: { mediaType: "image/png", bytes: 70 } },
    { partType: "image", mediaType: "image/png", byteSize: 70 },
  ],
  [
    { type: "file", attachment: { name: "a.pdf", bytes: 9 } },
    { partType: "file", uri: "a.pdf", byteSize: 9 },
  ],
])("the block %j", async (block, part) => {
  expect((await read([reply([block])])).main.messages[1].parts).toMatchObject([part]);
});

test.each([
  [{ kind: "completed" }, "completed", undefined],
  [{ kind: "aborted", reason: { kind: "user" } }, "interrupted", "interrupt"],
  [{ kind: "aborted", reason: { kind: "parent" } }, "interrupted", undefined],
  [{ kind: "interrupted" }, "interrupted", undefined],
  [{ kind: "error" }, "error", undefined],
  [{ kind: "max-tokens" }, "limit", undefined],
])("a turn that ends with %j", async (reason, ...expected) => {
  const { main } = await read([event("turn/end", { turn: 1, reason })]);
  expect([main.turnEndReason, main.turns[0].steeringSignal]).toEqual(expected);
});

test("the last title wins", async () => {
  const { model } = await read(["Draft", "Ports"].map((title) => event("session/title", { title })));
  expect(model.sessions[0].title).toBe("Ports");
});

test("a stream gives its reply the usage and the stop reason, and a failed attempt is still paid for", async () => {
  const stream = (inputTokens, kind) => [
    { type: "chunk", chunk: { type: "usage", usage: { inputTokens, cacheReadTokens: 5 } } },
    { type: "chunk", chunk: { type: "finish", reason: { kind } } },
  ];
  const { main } = await read([
    event("assistant/attempt", { stream: stream(10, "error") }),
    reply(words("a"), { stream: stream(20, "max-tokens") }),
  ]);
  expect(main.sideCalls).toMatchObject([{ purpose: "discarded", usage: { inputTokens: 15 } }]);
  expect(main.messages[1]).toMatchObject({ stopReason: "limit", usage: { inputTokens: 25 } });
});

describe("calls", () => {
  test.each([
    ["repeats its reply", [use("c")], "ok"],
    ["stands in for a missing reply", [], "partial"],
  ])("the start of a call %s", async (_, before, expected) => {
    const start = event("tool/call", { callId: "c", name: "bash", arguments: "{}" });
    const { told, verdict } = await read([...before, start, give("c")]);
    expect([told, verdict]).toEqual([["model: bash({})", "tool: bash gave x"], expected]);
  });

  test.each([
    ["ABORTED_BEFORE_DISPATCH", "cancelled"],
    ["TOOL_NOT_STARTED", "cancelled"],
    ["TOOL_OUTCOME_UNKNOWN", "cancelled"],
    ["INVALID_ARGS", "failed"],
  ])("the error %s is %s", async (code, failure) => {
    expect((await read([use("c"), give("c", true, { error: { code } })])).told[1]).toBe(`tool: bash ${failure} x`);
  });

  test("a pruned copy without its original is degraded", async () => {
    const { main } = await read([{ ...give("c"), surfaceOp: { op: "replace", startSeq: 70, endSeq: 70 } }]);
    expect(main.compactionRecords).toMatchObject([{ semantics: "prune", grade: "degraded" }]);
  });
});

test("a compaction that a command asked for is manual", async () => {
  const summary = event("compaction/summary", { summary: words("s"), sourceCommandId: "k" });
  const { main } = await read([summary, ask("s", "compact-checkpoint")]);
  expect(main.compactionRecords).toMatchObject([{ trigger: "manual", summary: "main.m1" }]);
});

describe("subagents", () => {
  const child = (id, createdAt, task, label) => [
    header({ id, createdAt, parentSession: "a", origin: "subagent" }),
    event("subagent/descriptor", { label }),
    event("turn/start", { turn: 1 }),
    ask(task),
    reply(words(id)),
  ];
  /** The call of each link, and what its subagent answered. */
  const linksOf = ({ trajectories }) =>
    trajectories[0].subagentLinks.map(({ call, child: id }) => [
      call,
      trajectories.find((trajectory) => trajectory.id === id)?.messages.at(-1).parts[0].content,
    ]);

  test("equal tasks go to their calls in the order of creation, and none to a call that failed", async () => {
    const start = (id, failed) => [use(id, "subagent", { prompt: "look" }), give(id, failed)];
    const { model } = await read([...start("c1", true), ...start("c2"), ...start("c3")], {
      "b.jsonl": child("late", 9, "look"),
      "c.jsonl": child("early", 5, "look"),
    });
    expect(linksOf(model)).toEqual([
      ["main.m3.p0", "early"],
      ["main.m5.p0", "late"],
    ]);
  });

  test.each([
    ["Survey", "main.m1.p0"],
    ["Other", undefined],
  ])("one with another task and the label %s has the call %s", async (label, call) => {
    const start = use("c", "subagent_fork", { prompt: "look", description: "Survey" });
    const { model, verdict } = await read([start, give("c")], { "b.jsonl": child("b", 5, "Now: look", label) });
    expect([linksOf(model), verdict]).toEqual([[[call, "b"]], "ok"]);
  });

  const listed = (mode) => event("subagent/catalog", { childId: "b", mode });
  const background = [use("c", "subagent", { run_in_background: true }), give("c")];

  test.each([
    ["its call", background, [{ kind: "background", grade: "degraded" }]],
    ["the catalogue", [listed("one-shot")], [{ call: undefined, grade: "degraded" }]],
    ["both", [...background, listed("one-shot")], [{ call: "main.m1.p0", grade: "degraded" }]],
    ["the catalogue as external", [listed("external")], []],
  ])("a missing log that is named by %s", async (_, events, links) => {
    expect((await read(events)).main.subagentLinks).toMatchObject(links);
  });

  test("a named log brings only the newest version of a sibling", async () => {
    const folder = folderWith({
      "--srv--/a/session.v4.jsonl": log(),
      "--srv--/b/session.jsonl": child("b", 5, "old"),
      "--srv--/b/session.v4.jsonl": child("b", 5, "new"),
    });
    const { model } = await readOne(`${folder}/--srv--/a/session.v4.jsonl`);
    expect([model.trajectories.length, outline(model, 1)]).toEqual([2, ["task: new", "model: b"]]);
  });

  test("one that comes without its parent has a task", async () => {
    expect(outline((await readOne({ "b.jsonl": child("b", 5, "look") })).model)).toEqual(["task: look", "model: b"]);
  });
});

test.each([
  ...["user/message", "tool/call", "tool/result", "compaction/summary"].map((type) => [[event(type)], "damaged"]),
  [[header()], "unknown"],
  [Array(2).fill(event("session/title", {}, { seq: 2, time: 5 })), "repeated"],
  [[reply([{ type: "telepathy" }])], "unknown"],
])("%j is counted as %s", async (events, fate) => {
  expect((await read(events)).model.ledger[fate]).toBe(1);
});

test.each([
  [4, "ok"],
  [5, "partial"],
])("after a packed row for the events 2 and 3, the number %i gives %s", async (seq, expected) => {
  const packed = event("text-chunks", { texts: ["a", "b"] }, { seq0: 2 });
  expect((await read([packed, { ...reply(words("ab")), seq }])).verdict).toBe(expected);
});

test("a log without its header is partial", async () => {
  const { model, inspection } = await readOne({ "a.jsonl": log().slice(1) });
  expect([inspection.verdict, model.losses]).toMatchObject(["partial", [{ class: "Session" }]]);
});

test("a call whose arguments moved to another key is drift", async () => {
  const { model } = await read([reply([{ type: "tool-call", id: "c", name: "bash", input: "{}" }])]);
  expect(model.ledger.unknownTypes).toMatchObject([{ level: "field", type: "input" }]);
});

test("joined logs are sessions of their own, and a fork after its origin inherits", async () => {
  const [, ...events] = log(reply(words("a")));
  const seedEnd = event("session/end-seed", { inherited: true });
  const fork = [header({ id: "b", parentSession: "a", isSeeded: true }), ...events, seedEnd, ask("on")];
  const models = modelsOf(await readFiles({ "a.jsonl": [header(), ...events, ...fork] }));
  expect(models.map((model) => outline(model))).toEqual([
    ["human: go", "model: a"],
    ["inherited human: go", "inherited model: a", "human: on"],
  ]);
});

test("a numbered log that is joined with itself counts once", async () => {
  const once = [header(), { ...ask("go"), seq: 0, time: 2 }];
  const { model, inspection } = await readOne({ "a.jsonl": [...once, ...once] });
  expect([outline(model), inspection.verdict]).toEqual([["human: go"], "ok"]);
});

test("a subagent without its parent is a fragment", async () => {
  const { inspection } = await readOne({ "a.jsonl": [header({ origin: "subagent", parentSession: "p" }), ask("go")] });
  expect(inspection.verdict).toBe("partial");
});
