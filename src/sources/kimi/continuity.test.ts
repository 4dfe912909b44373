import { expect, test } from "vitest";
import { modelsOf, outline, readFiles, readOne } from "../../../test/support.js";

const header = { type: "metadata", protocol_version: "1.5", created_at: 1 };
const ask = (content) => ({ type: "context.append_message", time: 2, message: { role: "user", content } });
const event = (type, more) => ({ type: "context.append_loop_event", time: 3, event: { type, ...more } });
const pythonHeader = { type: "metadata", protocol_version: "1.4" };
const python = (type, payload) => ({ timestamp: 2, message: { type, payload } });
const turn = (user_input) => python("TurnBegin", { user_input });
const checkpoint = (id) => ({ role: "_checkpoint", id });
const row = (role, content) => ({ role, content });

test.each([[[header, ask("a"), header, ask("b")]], [[pythonHeader, turn("a"), pythonHeader, turn("b")]]])(
  "joined wire logs are sessions of their own, case %#",
  async (records) => {
    const models = modelsOf(await readFiles({ "a.jsonl": records }));
    expect(models.map((model) => outline(model))).toEqual([["human: a"], ["human: b"]]);
  },
);

// biome-ignore format: one case a line
test.each([
  ["a log without its header", { "a.jsonl": [ask("a")] }, "no `metadata` header"],
  ["a step without its start", { "a.jsonl": [header, ask("a"), event("tool.call", { name: "Read", stepUuid: "s" })] }, "start of its step"],
  ["a subagent alone", { "s/agents/agent-0/wire.jsonl": [header, ask("a")] }, "is a subagent"],
  ["a subagent's joined logs", { "s/agents/main/wire.jsonl": [header, ask("a")], "s/agents/agent-0/wire.jsonl": [header, ask("b"), header] }, "second-session"],
  ["moved arguments", { "a.jsonl": [header, ask("a"), event("tool.call", { name: "Read", input: { n: 1 } })] }, "input"],
  ["a Python log without its start", { "a.jsonl": [python("ContentPart", { type: "text", text: "a" })] }, "no prompt comes"],
  ["a Python subagent alone", { "s/subagents/a/wire.jsonl": [pythonHeader, turn("a")] }, "is a subagent"],
  ["a moved Python result", { "a.jsonl": [turn("a"), python("ToolResult", { return_value: { stdout: "b" } })] }, "stdout"],
  ["a skipped checkpoint", { "a.jsonl": [checkpoint(0), row("user", "a"), checkpoint(2)] }, "where 1 should come"],
  ["joined contexts", { "a.jsonl": [checkpoint(0), row("user", "a"), checkpoint(0)] }, "second-session"],
  ["a subagent's context alone", { "context_sub_1.jsonl": [checkpoint(0), row("user", "a")] }, "is a subagent"],
])("%s is partial", async (_, files, reason) => {
  const { inspection } = await readOne(files);
  expect(inspection.verdict).toBe("partial");
  expect(JSON.stringify(inspection.reasons)).toContain(reason);
});

test("a result in a Python context fails by its fixed opening", async () => {
  const { model } = await readOne({
    "a.jsonl": [checkpoint(0), row("user", "a"), row("tool", "<system>ERROR: no</system>")],
  });
  expect(outline(model)[1]).toBe("tool: ? failed <system>ERROR: no</system>");
});
