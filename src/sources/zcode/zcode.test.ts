import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { databaseWith, outline, readFiles, sample } from "../../../test/support.js";
import { zcode } from "./index.js";

const STORE = readFileSync(sample("sql/zcode/recipes.sql"), "utf8");
const readStore = async (sql) => (await readFiles({ "a.db": databaseWith(STORE + sql) })).map(({ model }) => model);
const message = (id, info, parts, session = "sess_recipes") =>
  `INSERT INTO message VALUES ('${id}', '${session}', 1790000009000, '${JSON.stringify(info)}');${parts
    .map(
      (part, index) =>
        `INSERT INTO part VALUES ('${id}${9 - index}', '${id}', '${session}', '${JSON.stringify(part)}');`,
    )
    .join("")}`;
const said = (text, blockIndex = 0) => ({ type: "text", text, blockIndex });
const tool = (name, input, output) => ({
  type: "tool",
  tool: name,
  callID: name,
  blockIndex: 1,
  state: { status: "completed", input, output },
});

test("takes exit codes and side calls from the usage tables, and adds no cache", async () => {
  const [model] = await readStore(`UPDATE tool_usage SET exit_code = 1;
    CREATE TABLE model_usage (session_id TEXT, assistant_message_id TEXT, query_source TEXT, input_tokens INTEGER);
    INSERT INTO model_usage VALUES ('sess_recipes', 'msg_1', 'main_turn', 800), ('sess_recipes', NULL, 'session_title', 7)`);
  expect([outline(model)[2], model.trajectories[0].usage.inputTokens]).toEqual(["tool: Bash failed soup.md\n", 1667]);
});

test("orders blocks, drops a screenshot and links a subagent", async () => {
  const [model] =
    await readStore(`INSERT INTO session (id, parent_id, task_type) VALUES ('sess_subagent_agent_1', 'sess_recipes', 'subagent_child');
    ${message("a", { role: "assistant" }, [tool("Agent", {}, "agentId: agent_1"), said("first"), tool("Shot", { source: "browser_turn_end" }, "")])}
    ${message("b", { role: "user", semantics: { origin: "agent_runtime" } }, [said("look")], "sess_subagent_agent_1")}`);
  expect([outline(model)[4], outline(model, 1)]).toEqual(["model: first | Agent({})", ["task: look"]]);
  expect(model.trajectories[0].subagentLinks).toMatchObject([{ child: "sub1", call: "main.m4.p1" }]);
});

test("reads a compaction, the prompt that follows it, and a reminder", async () => {
  const [model] = await readStore(`CREATE TABLE session_entry (session_id TEXT, type TEXT, data TEXT);
    INSERT INTO session_entry VALUES ('sess_recipes', 'runtime/prompt_snapshot', '{"system":[{"content":"Be brief"}]}');
    ${message("a", { role: "assistant", semantics: { kind: "timeline_event" } }, [{ type: "compaction" }])}
    ${message("b", { role: "user", summary: { body: "So far" } }, [{ type: "compaction", tail_start_id: "msg_1", compactBoundary: {} }])}
    ${message("c", { role: "user", semantics: { origin: "system" } }, [said("Remember")])}`);
  expect(outline(model).slice(4)).toEqual(["summary: So far", "system: Be brief", "harness user: Remember"]);
  expect(model.trajectories[0].contextEpochs[1].kept).toEqual(["main.m3"]);
});

test("marks what a rewind left behind, and reads a fork as a session", async () => {
  const [origin, fork] =
    await readStore(`UPDATE session SET revert = '{"keptMessageIDs":["msg_0"],"branchCutAfterMessageID":"msg_1"}';
    INSERT INTO session (id, parent_id, task_type) VALUES ('sess_fork', 'sess_recipes', 'fork');
    ${message("a", { role: "user", metadata: { forkOrigin: {} } }, [said("copy")], "sess_fork")}`);
  expect(origin.trajectories[0].messages.map(({ abandoned }) => abandoned)).toEqual([undefined, true, true, undefined]);
  expect([outline(fork), fork.sessions[0].forkedFrom]).toEqual([["inherited human: copy"], "sess_recipes"]);
});

test("knows its homes", () => {
  expect(zcode.homes({ env: { ZCODE_SESSION_DB: "/s.db" }, platform: "linux", home: "/h" })).toEqual([
    "/s.db",
    "/h/.zcode/cli/db/db.sqlite",
  ]);
});
