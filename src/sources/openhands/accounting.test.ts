import { describe, expect, test } from "vitest";
import { outline, readFiles, readOne } from "../../../test/support.js";

const base = { timestamp: "2025-05-06T09:00:00", source: "agent" };
const losses = ({ model }) => model.losses.map(({ loc, message }) => `${loc.pointer || loc.file}: ${message}`);

describe("V0", () => {
  const act = (action, args = {}, more = {}) => ({ ...base, action, args: { thought: "", ...args }, ...more });
  const see = (observation, content, more = {}) => ({ ...base, observation, content, extras: {}, ...more });
  const ask = (content) => act("message", { content }, { source: "user" });
  const numbered = (...events) => [ask("go"), ...events].map((event, id) => ({ id, message: "", ...event }));
  const read = (...events) => readOne({ "a.json": numbered(...events) });
  const state = (agent_state) => see("agent_state_changed", "", { extras: { agent_state } });
  const running = { success: false, extras: { metadata: { exit_code: -1 } } };
  const byEditor = { extras: { impl_source: "oh_aci" } };

  test.each([
    [see("run", "ERROR: retrying", running), undefined],
    [see("run", "ERROR: No previous running command to interact with.", running), true],
    [see("edit", "ERROR:\nNo such text.", byEditor), true],
    [see("edit", "The file was edited.", byEditor), false],
    [
      see("run_ipython", "ERROR:\nNo such text.", { tool_call_metadata: { function_name: "str_replace_editor" } }),
      true,
    ],
    [see("read", "ERROR:\nA line of a log.", { extras: { impl_source: "default" } }), undefined],
  ])("isError of %j is %s", async (observation, isError) => {
    const { model } = await read(act("run"), { ...observation, cause: 1 });
    expect(model.trajectories[0].messages[2].parts).toMatchObject([{ isError }]);
  });

  const recalled = { repo_instructions: "Use tabs.", microagent_knowledge: [{ name: "git", content: "Sign off." }] };

  test.each([
    [ask("Please continue on whatever approach you think is suitable.\nGo."), /^harness user: Please/],
    [ask("Please continue on the docs."), /^human: Please/],
    [see("recall", "Added context", { extras: recalled }), /^harness user: Use tabs\. \| Sign off\.$/],
    [act("message", { content: "see", file_urls: ["a.pdf"] }, { source: "user" }), /^human: see \| <file>$/],
    [see("run_ipython", "a plot", { extras: { image_urls: ["a.png"] } }), /gave a plot \| <image>$/],
    [see("loop_detection", "A loop."), /^human: go$/],
  ])("after %j the last message is %s", async (event, last) => {
    const { model, inspection } = await read(event);
    expect([outline(model).at(-1), inspection.verdict]).toEqual([expect.stringMatching(last), "ok"]);
  });

  test.each([
    [act("run"), "interrupt"],
    [act("finish"), undefined],
  ])("a stop after %j has the steering signal %s", async (event, signal) => {
    expect((await read(event, state("stopped"))).model.trajectories[0].turns[0].steeringSignal).toBe(signal);
  });

  const tool_calls = [{ id: "c", function: { name: "execute_bash", arguments: "{}" } }];
  const respond = (message) => ({
    tool_call_metadata: { tool_call_id: "c", model_response: { id: "r", choices: [{ message }] } },
  });

  test.each([[{}], [respond({ tool_calls })]])("a confirmed action is one call, with %j", async (more) => {
    const call = (confirmation_state) => act("run", { confirmation_state }, more);
    const events = [call("awaiting_confirmation"), state("user_confirmed"), call("confirmed")];
    const { model, inspection } = await read(...events, see("run", "a", { cause: 3 }));
    expect(model.trajectories[0].messages.slice(2)).toMatchObject([{ parts: [{ call: "main.m1.p0" }] }]);
    expect(inspection.verdict).toBe("ok");
  });

  const whole = numbered(act("run"), see("run", "a", { cause: 1 }), act("finish"));

  test.each([
    [0, "/0: records are missing before this one: no prompt comes"],
    [1, "/1: records are missing before this one: the log lacks the event in its `cause`"],
    [2, "/2: records are missing before this one: the action before it has no observation"],
  ])("an export without its event %i", async (index, loss) => {
    expect(losses(await readOne({ "a.json": whole.toSpliced(index, 1) }))).toEqual([expect.stringContaining(loss)]);
  });

  test("an export without the answer to a question", async () => {
    const events = numbered(
      act("message", { content: "Which?", wait_for_response: true }),
      ask("That."),
      act("finish"),
    );
    expect(losses(await readOne({ "a.json": events.toSpliced(2, 1) }))).toEqual([expect.stringContaining("no answer")]);
  });

  test("a failed run whose history is under an unknown key is partial", async () => {
    const failed = { instruction: "go", error: "stuck", events: numbered() };
    const [, { model }] = await readFiles({ "o.jsonl": [{ instruction: "go", history: whole }, failed] });
    expect(model.ledger.unknownTypes).toMatchObject([{ level: "field", type: "events" }]);
  });

  test("a jump in the ids is no loss in an export, and is one in a folder", async () => {
    const events = [...whole, { ...whole[3], id: 6 }];
    const folder = Object.fromEntries(events.map((event) => [`events/${event.id}.json`, event]));
    expect(losses(await readOne({ "a.json": events }))).toEqual([]);
    expect(losses(await readOne(folder))).toEqual([expect.stringContaining("6.json: event files are missing")]);
  });

  test("joined exports are sessions of their own", async () => {
    const later = whole.map((event) => ({ ...event, timestamp: "2025-05-07T09:00:00" }));
    const readings = await readFiles({ "a.jsonl": [...whole, ...later] });
    expect(readings.map(({ model }) => [model.sessions[0].id, outline(model).length])).toEqual([
      ["a", 4],
      ["a.2", 4],
    ]);
  });

  test.each([
    [act("run", {}, respond({ words: "I will run it.", tool_calls })), "words"],
    [{ ...act("run"), args: { command: "ls", idea: "I will look." } }, "idea"],
    [see("edit", "", { extras: { shown: "The file was edited." } }), "shown"],
  ])("the content of %j is under the unknown key %s", async (event, type) => {
    expect((await read(event)).model.ledger.unknownTypes).toMatchObject([{ level: "field", type }]);
  });
});

describe("V1", () => {
  const said = (text) => ({ type: "text", text });
  const event = (kind, more = {}) => ({ ...base, kind, ...more });
  const says = (role, text, more = {}) =>
    event("MessageEvent", {
      source: role === "user" ? role : "agent",
      llm_message: { role, content: [said(text)] },
      ...more,
    });
  const calls = (name, more = {}) =>
    event("ActionEvent", { tool_name: name, tool_call_id: name, action: {}, llm_response_id: "r", ...more });
  const sees = (name, more = {}) =>
    event("ObservationEvent", { tool_call_id: name, observation: { content: [said("out")] }, ...more });
  const acp = (status, more = {}) =>
    event("ACPToolCallEvent", { tool_call_id: "c", title: "List", tool_kind: "execute", status, ...more });
  const numbered = (...events) => [says("user", "go"), ...events].map((one, index) => ({ id: `e${index}`, ...one }));
  const read = (...events) => readOne({ "a.json": numbered(...events) });
  const stored = (folder, events) =>
    Object.fromEntries(events.map((one, index) => [`${folder}events/event-${index}-a.json`, one]));
  const ls = { raw_input: { command: "ls" } };

  // biome-ignore format: one case a line
  test.each([
    [[acp("pending", { raw_input: {} }), acp("completed", { ...ls, raw_output: "a" })], ['model: execute({"command":"ls"})', "tool: execute gave a"]],
    [[acp("completed"), acp("failed", { raw_output: "no" })], ["model: execute()", "tool: execute failed no"]],
    [[acp("completed", { tool_kind: "other", content: [{ type: "content", content: said("a") }, { type: "diff" }] })], ["model: List()", 'tool: List gave a\n{"type":"diff"}']],
    [[acp("completed", { raw_output: [said("a"), { type: "image", data: "AAAA" }] })], ["model: execute()", "tool: execute gave a | <image>"]],
    [[calls("a"), event("SecurityAnalysisEvent"), sees("a", { extended_content: [said("A rule.")] })], ["model: a({})", "tool: a gave out\nA rule."]],
    [[calls("a"), event("AgentErrorEvent", { tool_call_id: "a", error: "no" }), calls("b")], ["model: a({}) | b({})", "tool: a failed no"]],
    [[says("user", "The goal is NOT yet complete (audit iteration 1).")], ["harness user: The goal is NOT yet complete (audit iteration 1)."]],
    [[says("user", "Parameter 'n' is expected to be an integer.")], ["harness user: Parameter 'n' is expected to be an integer."]],
    [[says("assistant", "ACP error: closed")], ["error: ACP error: closed"]],
  ])("the events of case %#", async (events, lines) => {
    const { model, inspection } = await read(...events);
    expect([outline(model).slice(1), inspection.verdict]).toEqual([lines, "ok"]);
  });

  test("an interruption ends the turn", async () => {
    expect((await read(event("InterruptEvent"))).model.trajectories[0].turnEndReason).toBe("interrupted");
  });

  test("responses with one id are replies of their own, each with its tokens", async () => {
    const history = numbered(
      calls("a"),
      sees("a"),
      calls("b"),
      sees("b"),
      says("assistant", "done", { llm_response_id: "r" }),
    );
    const token_usages = [1, 2, 3].map((prompt_tokens) => ({ prompt_tokens, response_id: "r" }));
    const { model } = await readOne({ "o.jsonl": [{ instruction: "go", history, metrics: { token_usages } }] });
    expect(model.trajectories[0].messages.flatMap(({ usage }) => usage?.inputTokens ?? [])).toEqual([1, 2, 3]);
  });

  test("a new root abandons what came before, and is no gap", async () => {
    const { model, inspection } = await read(says("user", "anew", { parent_id: "__root__" }));
    expect([outline(model), inspection.verdict]).toEqual([["abandoned human: go", "human: anew"], "ok"]);
  });

  test("joined exports are sessions of their own", async () => {
    const conversation = (id) => [
      event("SystemPromptEvent", { id, system_prompt: said("Help.") }),
      says("user", id, { id: `${id}1` }),
    ];
    const readings = await readFiles({ "a.jsonl": [...conversation("a"), ...conversation("b")] });
    expect(readings.map(({ model }) => outline(model)[1])).toEqual(["human: a", "human: b"]);
  });

  const talk = numbered(says("assistant", "done"));

  test.each([
    [{ "a.json": [{ ...talk[0], parent_id: "gone" }, talk[1]] }, "the first event names a parent"],
    [{ ...stored("", talk), "base_state.json": { leaf_event_id: "e2" } }, "the last event that the state names"],
    [stored("subagents/x/", talk), "this is a subagent, read without"],
  ])("the fragment %# says what is missing", async (files, loss) => {
    expect(losses(await readOne(files))).toEqual([expect.stringContaining(loss)]);
  });

  test.each([
    [calls("a", { tool_call: { name: "a", params: "{}" } }), { unknownTypes: [{ level: "field", type: "params" }] }],
    [says("critic", "No."), { unknownTypes: [{ level: "role", type: "critic" }] }],
    [acp("completed", { ...ls, printed: "a" }), { unknownTypes: [{ level: "field", type: "printed" }] }],
    [event("ACPToolCallEvent"), { damaged: 1 }],
  ])("%j reaches the ledger", async (one, ledger) => {
    expect((await read(one)).model.ledger).toMatchObject(ledger);
  });
});
