import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { outline, readOne, sample } from "../../../test/support.js";

const run = JSON.parse(readFileSync(sample("trae-agent/trajectory.json"), "utf8"));
const changed = async (change) => (await readOne({ "a.json": { ...run, ...change } })).model;
const story = [
  "system: You are an engineer.",
  "human: Is it built?",
  'model: Checking. | bash({"command":"ls dist"})',
  "tool: bash failed No such directory",
  "model: It is not built. | task_done({})",
];

test("calls and results appear once, and Anthropic's cache is added to the input", async () => {
  const model = await changed({});
  expect(outline(model)).toEqual(story);
  expect(model.trajectories[0]).toMatchObject({ turnEndReason: "completed", usage: { inputTokens: 220 } });
  expect(model.conformance.warnings).toBe(0);
});

test("either list alone gives the replies and results", async () => {
  expect(outline(await changed({ agent_steps: [] }))).toEqual(story);
  expect(outline(await changed({ llm_interactions: [] }))).toEqual(story.slice(1));
});

test("a failed first call leaves its prompt in the step", async () => {
  const step = { step_number: 1, llm_messages: [{ role: "user", content: "go" }], error: "timeout" };
  const model = await changed({ llm_interactions: [], agent_steps: [step], success: false });
  expect(outline(model)).toEqual(["human: go", "error: timeout"]);
});

test.each([
  [{ end_time: "2025-01-01T00:00:00" }, "unfinished"],
  [{ success: false, max_steps: 2 }, "limit"],
])("the ending of %j is %s", async (change, ending) => {
  expect((await changed(change)).trajectories[0].turnEndReason).toBe(ending);
});

const asked = (...input_messages) => ({ input_messages, response: { content: "a" } });
const go = { role: "user", content: "go" };

test.each([
  [{ role: "assistant", content: "Try another path." }, ["harness assistant: Try another path."]],
  [{ role: "user", content: "You are not done." }, ["harness user: You are not done."]],
  [{ role: "assistant", content: "copy", tool_call: { call_id: "c", name: "bash" } }, []],
])("the input message %j is no prompt and no reply", async (message, lines) => {
  const model = await changed({ llm_interactions: [asked(go, message)], agent_steps: [] });
  expect([model.provenance.verdict, outline(model)]).toEqual(["ok", ["human: go", ...lines, "model: a"]]);
});

test("a step that is there twice counts once", async () => {
  const model = await changed({ agent_steps: [run.agent_steps[0], ...run.agent_steps] });
  expect([outline(model), model.ledger.repeated]).toEqual([story, 1]);
});

test("a run that has only begun has its task", async () => {
  expect(outline(await changed({ task: "go", llm_interactions: [], agent_steps: [] }))).toEqual(["human: go"]);
});

test.each([
  [[asked(go, { role: "critic", content: "no" })], [], { unknown: 1, damaged: 0 }],
  [[{ input_messages: [go] }], [], { unknown: 0, damaged: 1 }],
  [[], [{ step_number: 1, llm_messages: [go, { role: "critic", content: "no" }], error: "x" }], { unknown: 1 }],
  [[asked(go, { role: "user", content: [{ text: "more" }] })], [], { unknown: 0, damaged: 1 }],
  [[asked(go)], [{ step_number: 1, tool_results: [{ call_id: "c", out: "a", error: null }] }], { unknown: 1 }],
  [[asked(go)], [{ state: "completed" }], { unknown: 0, damaged: 1 }],
])("the calls %j and the steps %j reach the ledger", async (llm_interactions, agent_steps, ledger) => {
  expect((await changed({ llm_interactions, agent_steps })).ledger).toMatchObject(ledger);
});

test("a missing step is a loss", async () => {
  const { losses } = await changed({ agent_steps: run.agent_steps.slice(1) });
  expect(losses).toMatchObject([{ message: expect.stringContaining("`step_number` is 2 where 1 should come") }]);
});
