import { expect, test } from "vitest";
import { outline, readFiles, readOne, sample } from "../../../test/support.js";
import { codex } from "./index.js";

const line = (type, payload) => ({ type, payload });
const meta = (id, more = {}) => line("session_meta", { id, cli_version: "0.120.0", ...more });
const event = (type, more = {}) => line("event_msg", { type, ...more });
const says = (role, text) => line("response_item", { type: "message", role, content: [{ type: "input_text", text }] });
const tokens = (last, total) =>
  event("token_count", {
    info: { last_token_usage: { input_tokens: last }, total_token_usage: { input_tokens: total } },
  });
const turn = (id, total) => [
  event("task_started", { turn_id: id }),
  says("user", "go"),
  says("assistant", id),
  tokens(10, total),
];

test("a rollout keeps its authors, exit codes, tokens and subagent", async () => {
  const { model } = await readOne(sample("codex/sessions"));
  const [main, child] = model.trajectories;
  expect(main.messages.map(({ author }) => author)).toEqual([
    "harness",
    "human",
    "model",
    "tool",
    "model",
    "tool",
    "model",
  ]);
  expect(main.messages[3].parts[0]).toMatchObject({ exitCode: 2, isError: true });
  expect([main.usage.inputTokens, child.usage.inputTokens]).toEqual([600, 50]);
  expect(main.subagentLinks).toMatchObject([{ kind: "background", child: "sub1", call: "main.m4.p0" }]);
});

test("a fork inherits the turns that its origin has, though its own prompt reads the same", async () => {
  const origin = [meta("a"), ...turn("t1", 10)];
  const readings = await readFiles({
    "a.jsonl": origin,
    "b.jsonl": [meta("b", { forked_from_id: "a" }), ...origin, ...turn("t2", 20)],
  });
  expect(outline(readings[1].model)).toEqual(["inherited human: go", "inherited model: t1", "human: go", "model: t2"]);
  expect(readings.map(({ model }) => model.trajectories[0].usage.inputTokens)).toEqual([10, 10]);
});

test("a fork whose copy has no visible end is partial", async () => {
  const { inspection } = await readOne({
    "b.jsonl": [meta("b", { forked_from_id: "a" }), meta("a"), ...turn("t1", 10)],
  });
  expect(inspection.verdict).toBe("partial");
});

test("each rollback abandons the latest live turn", async () => {
  const back = event("thread_rolled_back", { num_turns: 1 });
  const { model } = await readOne({
    "a.jsonl": [meta("a"), ...turn("t1", 10), ...turn("t2", 20), ...turn("t3", 30), back, back, ...turn("t4", 40)],
  });
  expect(outline(model).filter((text) => text.includes("model"))).toEqual([
    "model: t1",
    "abandoned model: t2",
    "abandoned model: t3",
    "model: t4",
  ]);
});

test("a compaction counts once and names the prompt that it kept", async () => {
  const compacted = line("compacted", { message: "so far", replacement_history: [says("user", "go").payload] });
  const { model } = await readOne({ "a.jsonl": [meta("a"), ...turn("t1", 10), compacted, event("context_compacted")] });
  expect(outline(model)).toEqual(["human: go", "model: t1", "summary: so far"]);
  expect(model.trajectories[0].contextEpochs.map(({ kept }) => kept)).toEqual([undefined, ["main.m0"]]);
});

test("the stream joins a command's start and end", async () => {
  const { model } = await readOne(sample("codex/stream.jsonl"));
  expect(outline(model)).toEqual([
    'model: command_execution({"command":"make"})',
    "tool: command_execution failed no Makefile",
    "model: There is no Makefile.",
  ]);
});

test.each([
  [{}, "/h/.codex"],
  [{ CODEX_HOME: "/c" }, "/c"],
])("with %j, sessions lie under %s", (env, root) => {
  expect(codex.homes?.({ env, home: "/h", platform: "linux" })).toEqual([
    `${root}/sessions`,
    `${root}/archived_sessions`,
  ]);
});
