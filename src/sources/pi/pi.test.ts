import { expect, test } from "vitest";
import { outline, readFiles, readOne, sample } from "../../../test/support.js";
import { pi } from "./index.js";
import { log, reply, STOCK, usage, user } from "./test-records.js";

const read = async (items) => (await readOne({ "a.jsonl": log(items) })).model;

test.each(["session.jsonl", "stream.jsonl", "export.html"])("reads %s", async (name) => {
  const { model } = await readOne(sample(`pi/${name}`));
  expect(outline(model).slice(-4)).toEqual(STOCK);
  expect(model.trajectories[0].usage.inputTokens).toBe(240);
});

test("a branch that was left is abandoned, and so is its effort", async () => {
  const model = await read([
    user("a"),
    { type: "thinking_level_change", thinkingLevel: "high" },
    reply("b"),
    { type: "branch_summary", parentId: "e0", summary: "tried b" },
    reply("c"),
  ]);
  expect(outline(model)).toEqual(["human: a", "abandoned model: b", "harness user: tried b", "model: c"]);
  expect(model.trajectories[0].messages.map(({ effort }) => effort)).toEqual([undefined, "high", undefined, undefined]);
});

test.each([
  [{ firstKeptEntryId: "e1" }, {}],
  [{ firstKeptEntryIndex: 2 }, { id: undefined, parentId: undefined }],
])("a compaction keeps from %j", async (first, ids) => {
  const [header, ...entries] = log([
    user("a", { timestamp: 1 }),
    reply("b"),
    { type: "compaction", summary: "s", usage, ...first },
  ]);
  const { model } = await readOne({ "a.jsonl": [header, ...entries.map((entry) => ({ ...entry, ...ids }))] });
  expect(model.trajectories[0].contextEpochs[1].kept).toEqual(["main.m1"]);
  expect(model.trajectories[0].usage.inputTokens).toBe(32);
});

test("failed requests, broken arguments and calls that never ran are marked", async () => {
  const broken = {
    type: "toolCall",
    id: "c",
    name: "bash",
    arguments: {},
    argumentsError: "Bad\n\nReceived arguments:\n{ls",
  };
  const model = await read([
    user("a"),
    reply([], { stopReason: "error", errorMessage: "500" }),
    reply([broken], { stopReason: "aborted" }),
    { role: "bashExecution", command: "pwd", output: "/" },
  ]);
  expect(outline(model)).toEqual(["human: a", "error: 500", "model: bash({ls)", "command: pwd | /"]);
  expect(model.trajectories[0].messages[2].parts[0]).toMatchObject({ malformed: true, expectsResult: false });
  expect(model.trajectories[0].turnEndReason).toBe("interrupted");
});

test("a subagent is read from its result", async () => {
  const details = { results: [{ agent: "scout", messages: [user("look"), reply("seen")] }] };
  const model = await read([
    user("a"),
    reply([{ type: "toolCall", id: "c", name: "subagent", arguments: {} }]),
    { role: "toolResult", toolCallId: "c", content: "seen", details },
  ]);
  expect(outline(model, 1)).toEqual(["task: look", "model: seen"]);
  expect(model.trajectories[0].subagentLinks).toMatchObject([{ call: "main.m1.p0", child: "sub1" }]);
});

test("a fork inherits from its origin", async () => {
  const items = [user("a"), reply("b")];
  const [, { model }] = await readFiles({
    "a.jsonl": log(items),
    "b.jsonl": log([...items, user("c")], { id: "t", parentSession: "C:\\pi\\2026-05-28T20-00-00-000Z_s.jsonl" }),
  });
  expect(outline(model)).toEqual(["inherited human: a", "inherited model: b", "human: c"]);
  expect(model.sessions[0].forkedFrom).toBe("s");
});

test("joined files are separate sessions", async () => {
  const readings = await readFiles({ "a.jsonl": [...log([user("a")]), ...log([user("b")], { id: "t" })] });
  expect(readings.map(({ model }) => outline(model))).toEqual([["human: a"], ["human: b"]]);
});

test("a stream that stops early is partial", async () => {
  const { inspection } = await readOne({
    "a.jsonl": [{ type: "agent_start" }, { type: "message_end", message: user("a", { timestamp: 1 }) }],
  });
  expect(inspection.reasons.map(({ code }) => code)).toEqual(["unfinished"]);
});

test.each([
  [{}, "/h/.pi/agent/sessions"],
  [{ PI_CODING_AGENT_DIR: "/p" }, "/p/sessions"],
  [{ PI_CODING_AGENT_SESSION_DIR: "/s" }, "/s"],
])("homes with %j", (env, folder) => {
  expect(pi.homes({ env, home: "/h", platform: "linux" })).toEqual([folder]);
});
