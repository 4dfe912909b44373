import { describe, expect, test } from "vitest";
import { folderWith, modelsOf, outline, readFiles, readOne, readPath } from "../../../test/support.js";

const header = (sessionId, kind = "main") => ({ sessionId, projectHash: "p", startTime: "2026-01-01T00:00:00Z", kind });
const user = (id, content) => ({ id, type: "user", content });
const reply = (id, content, more = {}) => ({ id, type: "gemini", content, tokens: { input: 10, output: 1 }, ...more });
const response = (id, output) => ({ functionResponse: { id, name: "glob", response: { output } } });
const toolCall = (id, more = {}) => ({ id, name: "glob", args: {}, status: "scheduled", ...more });
const calls = (...toolCalls) => reply("r", "", { toolCalls });
const opening = user("u", "go");

/** A session that opens with a prompt. `told` is what follows that. */
async function read(records, files = {}) {
  const { model, inspection } = await readOne({ "chats/s.jsonl": [header("s"), opening, ...records], ...files });
  return { model, main: model.trajectories[0], told: outline(model).slice(1), verdict: inspection.verdict };
}

test.each([
  [{ id: "e", type: "error", content: "No quota." }, "error: No quota."],
  [user("h", "<hook_context>Use tabs.</hook_context>"), "harness user: <hook_context>Use tabs.</hook_context>"],
  [user("h", "System: Potential loop detected. Stop."), "harness user: System: Potential loop detected. Stop."],
  [user("h", "Please continue."), "human: Please continue."],
  [user("h", "User steering update:\nTabs"), "human: User steering update:\nTabs"],
  [user("h", "I ran the following shell command:\n```sh"), "command: I ran the following shell command:\n```sh"],
  [{ id: "i", type: "info", content: [{ inlineData: { mimeType: "image/png", data: "" } }] }, "harness user: <image>"],
  [
    { id: "g", type: "gemini", content: [{ text: "[The previous response was interrupted before it completed.]" }] },
    "harness assistant: [The previous response was interrupted before it completed.]",
  ],
  [user("h", "System: Please continue."), "harness user: System: Please continue."],
])("who wrote %j", async (record, expected) => expect((await read([record])).told).toEqual([expected]));

test.each([
  [{ id: "w", type: "warning", content: "Slow." }, "noise"],
  [{ id: "i", type: "info", content: "Updated." }, "noise"],
  [{ $set: { lastUpdated: "2026-01-01T00:00:01Z" } }, "noise"],
  [{ type: "user", content: "a" }, "damaged"],
  [{ $patch: { updates: [{ id: "gone", content: "a" }] } }, "damaged"],
  [{ id: "t", type: "telepathy", content: "a" }, "unknown"],
])("%j is counted as %s, and adds no message", async (record, fate) => {
  const { model, told } = await read([record]);
  expect([model.ledger[fate], told]).toEqual([1, []]);
});

describe("changes to the context", () => {
  test("a summary in the header is the title", async () => {
    expect((await read([{ $set: { summary: "Ports" } }])).model.sessions[0].title).toBe("Ports");
  });

  test("a new list keeps what was first written, drops copies and adds what is new", async () => {
    const messages = [user("u", "masked"), reply("copy", "a", { tokens: undefined }), user("v", "more")];
    const { main, told } = await read([reply("r", "a"), { $set: { messages } }]);
    expect([main.messages[0].parts[0].content, ...told]).toEqual(["go", "model: a", "human: more"]);
  });

  test.each([
    ["a list without the newest", [{ $set: { messages: [opening, reply("r", "a")] } }], ["main.m2"]],
    ["removing the newest", [{ $patch: { removeIds: ["r", "v"] } }], ["main.m1", "main.m2"]],
    ["removing an older one", [{ $patch: { removeIds: ["r"] } }], []],
    ["a rewind after a new order", [{ $patch: { orderIds: ["r"] } }, { $rewindTo: "r" }], ["main.m1"]],
    ["a rewind to an unknown id", [{ $rewindTo: "gone" }], ["main.m0", "main.m1", "main.m2"]],
  ])("what is abandoned by %s", async (_, changes, expected) => {
    const { main } = await read([reply("r", "a"), user("v", "more"), ...changes]);
    expect(main.messages.filter(({ abandoned }) => abandoned).map(({ id }) => id)).toEqual(expected);
  });

  test.each([(update) => update, (update) => ({ updates: [update] })])(
    "a patch adds signatures, calls and missing results, and masks no result, case %#",
    async (patchOf) => {
      const content = ["a", "b", "c"].map((id) => ({
        functionCall: { id, name: "glob", args: {} },
        thoughtSignature: `sig-${id}`,
      }));
      const toolCalls = ["a", "b"].map((id) => ({ id, result: [response(id, "later")] }));
      const { main, told } = await read([
        calls(toolCall("a", { status: "success", result: [response("a", "whole")] }), toolCall("b")),
        { $patch: patchOf({ id: "r", content, toolCalls }) },
      ]);
      expect(main.messages[1].parts.map(({ signature }) => signature)).toEqual(["sig-a", "sig-b", "sig-c"]);
      expect(told.slice(1)).toEqual(["tool: glob gave whole", "tool: glob gave later"]);
    },
  );
});

test("a call that never ran has no result", async () => {
  expect((await read([calls(toolCall("a"))])).told).toEqual(["model: glob({})"]);
});

test("media beside a response belong to it, and text beside it is no prompt", async () => {
  const parts = [response("a", "x"), { inlineData: { mimeType: "image/png", data: "AAAA" } }, { text: "A hint." }];
  const { told } = await read([calls(toolCall("a")), user("v", parts)]);
  expect(told.slice(1)).toEqual(["tool: glob gave x | <image>", "harness user: A hint."]);
});

describe("subagents", () => {
  const child = { "chats/s/k.jsonl": [header("k", "subagent"), user("t", "Task: look"), reply("a", "seen")] };
  const start = (name, args, status = "success") =>
    calls(toolCall("c", { name, args, status, result: [response("c", "x")] }));

  test.each([
    ["invoke_agent", { prompt: "look" }, "main.m1.p0"],
    ["delegate_to_agent", { objective: "look" }, "main.m1.p0"],
    ["codebase_investigator", { objective: "look" }, "main.m1.p0"],
    ["cli_help", { question: "look" }, "main.m1.p0"],
    ["generalist", { request: "look" }, "main.m1.p0"],
    ["web_fetch", { prompt: "look" }, undefined],
  ])("without an id, %s with %j gives the link the call %s", async (name, args, call) => {
    expect((await read([start(name, args)], child)).main.subagentLinks).toMatchObject([{ call, child: "sub1" }]);
  });

  test.each([
    ["success", [{ call: "main.m1.p0", granularity: "result", grade: "degraded" }]],
    ["error", []],
  ])("a start with the status %s and no transcript", async (status, links) => {
    expect((await read([start("invoke_agent", { prompt: "look" }, status)])).main.subagentLinks).toMatchObject(links);
  });
});

describe("a checkpoint", () => {
  const turn = (role, text) => ({ role, parts: [{ text }] });
  const saved = async (...history) => (await readOne({ "c.json": { history, authType: "oauth-personal" } })).model;

  test("has a summary before the acknowledgement", async () => {
    const thanks = "Got it. Thanks for the additional context!";
    const model = await saved(turn("user", "so far"), turn("model", thanks), turn("user", "go"));
    expect(outline(model)).toEqual(["summary: so far", `harness assistant: ${thanks}`, "human: go"]);
  });

  test("counts the turns that it cannot read", async () => {
    const { ledger } = await saved(turn("user", "go"), turn("oracle", "a"), { role: "model" });
    expect(ledger).toMatchObject({ unknown: 1, damaged: 1 });
  });
});

test.each([{ $rewindTo: "gone" }, { $patch: { removeIds: ["gone"] } }])("%j shows a loss", async (record) => {
  expect((await read([record])).model.losses).toMatchObject([{ loc: { line: 3 } }]);
});

test.each([
  [calls({ id: "c", name: "glob", given: { a: 1 } }), "given"],
  [reply("r", "", { ideas: [{ description: "Look at the tests first." }] }), "ideas"],
  [{ $patch: { dropIds: ["u"] } }, "dropIds"],
])("%j is drift", async (record, type) => {
  expect((await read([record])).model.ledger.unknownTypes).toMatchObject([{ level: "field", type }]);
});

describe("joined files", () => {
  const run = (id, kind) => [header(id, kind), user("u", id), reply("r", "ok")];

  test.each(["", "/all.jsonl"])(
    "sessions get their own subagents, and those theirs, with the PATH .%s",
    async (name) => {
      const start = calls(toolCall("c", { agentId: "y", status: "success", result: [response("c", "ok")] }));
      const folder = folderWith({
        "all.jsonl": [...run("s"), ...run("t")],
        "t/x.jsonl": [...run("x", "subagent"), start],
        "t/x.jsonl.bak": run("x", "subagent"),
        "t/x/y.jsonl": run("y", "subagent"),
      });
      const [first, second] = modelsOf(await readPath(folder + name));
      expect(outline(first)).toEqual(["human: s", "model: ok"]);
      expect(second.trajectories.map(({ subagentLinks }) => subagentLinks)).toMatchObject([
        [{ child: "sub1" }],
        [{ child: "sub2", call: "sub1.m1.p0" }],
        [],
      ]);
    },
  );

  test("a session that is joined with itself is rewound once", async () => {
    const records = [...run("s"), user("v", "oops"), { $rewindTo: "v" }];
    const { model } = await readOne({ "s.jsonl": [...records, ...records] });
    expect(outline(model)).toEqual(["human: s", "model: ok", "abandoned human: oops"]);
  });

  test("checkpoints are a run each, unless they are equal", async () => {
    const saved = (text) => ({ authType: "key", history: [{ role: "user", parts: [{ text }] }] });
    const models = modelsOf(await readFiles({ "all.jsonl": [saved("a"), saved("a"), saved("b")] }));
    expect(models.map((model) => outline(model))).toEqual([["human: a"], ["human: b"]]);
  });

  test("a subagent without its session is not ok", async () => {
    expect((await readOne({ "s/x.jsonl": run("x", "subagent") })).inspection.verdict).toBe("partial");
  });
});
