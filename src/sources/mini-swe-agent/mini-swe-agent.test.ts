import { expect, test } from "vitest";
import { outline, readFiles, readOne, sample } from "../../../test/support.js";
import { delimitersOf, soleCommand } from "./actions.js";
import { miniSweAgent } from "./index.js";

const user = (content, extra?) => ({ role: "user", content, extra });
const reply = (content, extra?) => ({ role: "assistant", content, extra });
const block = (command) => `\`\`\`bash\n${command}\n\`\`\``;
const run = (...messages) =>
  readOne({ "a.json": { messages: [user("fix it"), ...messages], trajectory_format: "mini-swe-agent-1.1" } });

test("a run is ok with no Session, Agent or Tool", async () => {
  const { model, inspection } = await readOne(sample("mini-swe-agent/fix-slug.traj.json"));
  const [{ usage, messages, turnEndReason }] = model.trajectories;
  expect([inspection.verdict, turnEndReason]).toEqual(["ok", "completed"]);
  expect([model.sessions, model.agents, model.tools]).toEqual([[], [], []]);
  expect(usage).toEqual({ inputTokens: 2200, outputTokens: 126 });
  expect(messages.filter(({ role }) => role === "tool").map(({ parts }) => parts[0].exitCode)).toEqual([
    1,
    0,
    0,
    undefined,
  ]);
});

test.each([
  [block("ls"), undefined, "ls"],
  [`${block("ls")}\n${block("pwd")}`, undefined, undefined],
  ["```bash\nls", undefined, undefined],
  ["```sh\nls\n```", "```sh\\s*\\n(.*?)\\n```", "ls"],
  ["<run> ls </run>", "<run>(.*?)</run>", "ls"],
  [block("ls"), "(a+)+$", "ls"],
])("the command of %j under %j", (text, pattern, command) => {
  expect(soleCommand(text, delimitersOf(pattern))).toBe(command);
});

test("a 10 MB line of openings has no command", () => {
  expect(soleCommand("```bash ".repeat(1_250_000), delimitersOf())).toBeUndefined();
  expect(soleCommand("<run>".repeat(2_000_000), delimitersOf("<run>(.*?)</run>"))).toBeUndefined();
});

test("a scolding and a refusal are no prompts", async () => {
  const { model } = await run(
    reply("hm"),
    user("One action, please."),
    reply(block("rm a")),
    user("Command not executed."),
  );
  expect(outline(model).slice(2)).toEqual([
    "harness user: One action, please.",
    `model: ${block("rm a")} | bash({"command":"rm a"})`,
    "tool: bash refused Command not executed.",
  ]);
});

test("text mode takes the parsed actions, and a discarded reply is paid for", async () => {
  const { model } = await run(
    user("Bad format.", { interrupt_type: "FormatError", response: { usage: { prompt_tokens: 9 } } }),
    reply("look", { actions: [{ command: "ls" }] }),
    user("no", { returncode: 2 }),
  );
  expect(outline(model).slice(1)).toEqual([
    "harness user: Bad format.",
    'model: look | bash({"command":"ls"})',
    "tool: bash failed no",
  ]);
  expect(model.trajectories[0].usage).toEqual({ inputTokens: 9, incomplete: true });
});

test("a Responses object is one reply", async () => {
  const output = [
    { type: "reasoning", summary: [{ text: "think" }] },
    { type: "function_call", call_id: "c", name: "bash", arguments: '{"command":"ls"}' },
  ];
  const { model } = await run(
    { object: "response", output },
    { type: "function_call_output", call_id: "c", output: "a", extra: { returncode: 0 } },
  );
  expect(outline(model).slice(1)).toEqual(['model: <reasoning think> | bash({"command":"ls"})', "tool: bash gave a"]);
});

test("an ordinary chat about the shell is not taken", async () => {
  const [{ inspection }] = await readFiles({ "a.json": [user("How?"), reply(block("ls")), user("Thanks")] });
  expect(inspection.source).not.toBe("mini-swe-agent");
});

test.each([
  ["linux", {}, "/h/.config/mini-swe-agent"],
  ["darwin", {}, "/h/Library/Application Support/mini-swe-agent"],
  ["win32", {}, "/h/AppData/Local/mini-swe-agent/mini-swe-agent"],
  ["linux", { MSWEA_GLOBAL_CONFIG_DIR: "/m" }, "/m"],
])("on %s with %j, the last run is in %s", (platform, env, folder) => {
  expect(miniSweAgent.homes?.({ env, home: "/h", platform })).toEqual([`${folder}/last_mini_run.traj.json`]);
});

const asks = reply("", { actions: [{ command: "ls" }] });
const exit = (exit_status) => ({ role: "exit", content: "stopped", extra: { exit_status } });

test.each([
  [user("Now the docs.", { interrupt_type: "UserNewTask" }), "human: Now the docs.", "unfinished"],
  [user("The user added a new task: docs"), "human: The user added a new task: docs", "unfinished"],
  [user("Wait.", { interrupt_type: "UserInterruption" }), "interruption: Wait.", "interrupted"],
  [user("Interrupted by user: wait"), "interruption: Interrupted by user: wait", "interrupted"],
  [exit("LimitsExceeded"), "harness user: stopped", "limit"],
  [exit("TimeExceeded"), "harness user: stopped", "limit"],
  [exit("ContextWindowExceededError"), "harness user: stopped", "limit"],
  [exit("KeyboardInterrupt"), "harness user: stopped", "interrupted"],
  [exit("RuntimeError"), "error: stopped", "error"],
])("%j leaves the waiting call without a result", async (message, line, end) => {
  const { model } = await run(asks, message);
  const [{ messages, turnEndReason }] = model.trajectories;
  expect([outline(model)[2], messages[1].parts[0].expectsResult, turnEndReason]).toEqual([line, false, end]);
});

test.each([
  [user("Not that.", { interrupt_type: "UserRejection" }), { failure: "refused" }],
  [user("", { returncode: -1, exception_info: "action was not executed" }), { failure: "cancelled" }],
])("the result %j", async (message, expected) => {
  const { model } = await run(asks, message);
  expect(model.trajectories[0].messages[2].parts).toMatchObject([{ call: "main.m1.p0", ...expected }]);
});

test("output that was cut keeps the text that the model saw", async () => {
  const shown = "<output_head>a</output_head><elided_chars>1</elided_chars><output_tail>c</output_tail>";
  const { model } = await run(asks, user(shown, { returncode: 0, raw_output: "abc" }));
  expect(model.trajectories[0].messages[2].parts).toMatchObject([{ content: shown, truncated: true }]);
});

test("a format error answers no call", async () => {
  const { model } = await run(asks, user("Bad format.", { interrupt_type: "FormatError" }));
  expect(outline(model)[2]).toBe("harness user: Bad format.");
});

test("a command that the user typed is no model's", async () => {
  const { model } = await run(user("mine", { actions: [{ command: "pwd" }] }), user("/", { returncode: 0 }));
  expect(outline(model).slice(1)).toEqual([
    "harness user: mine",
    'command: bash({"command":"pwd"})',
    "tool: bash gave /",
  ]);
});

const answeredWith = (message) => ({ extra: { response: { choices: [{ message }] } } });

test.each([
  [{ reasoning_content: "hm" }, undefined],
  [{ reasoning_content: "hm", thinking_blocks: [{ type: "thinking", thinking: "hm", signature: "s" }] }, "s"],
  [answeredWith({ reasoning: "hm", reasoning_details: [{ text: "hm" }, { signature: "s" }] }), "s"],
  [answeredWith({ reasoning: "hm", reasoning_details: [{ type: "reasoning.encrypted", data: "s" }] }), "s"],
  [answeredWith({ reasoning: "hm", content_blocks: [{ type: "thinking", thinking: "hm", signature: "s" }] }), "s"],
])("the reasoning in %j", async (more, signature) => {
  const { model } = await run({ ...reply("a"), ...more });
  expect(model.trajectories[0].messages[1].parts).toMatchObject([
    { partType: "reasoning", content: "hm", signature },
    { content: "a" },
  ]);
});

test.each([
  [{ role: "critic", content: "no" }, "unknown-records"],
  [{ role: "assistant" }, "damaged-records"],
  [{ object: "response" }, "damaged-records"],
  [user("<returncode>0</returncode>"), "degraded"],
])("%j after a reply without a command is reported as %s", async (message, code) => {
  expect((await run(reply("hm"), message)).inspection.reasons).toMatchObject([{ code }]);
});

const tool_calls = [{ id: "c", function: { name: "add", arguments: "{}" } }];
const usage = { prompt_tokens: 9 };

test.each([
  [{ response: { usage, choices: [{ message: { content: "Adding.", tool_calls } }] } }, "Adding. | add({})", 9],
  [
    { response: { usage, output: [{ type: "function_call", call_id: "c", name: "add", arguments: "{}" }] } },
    "add({})",
    9,
  ],
  [{ model_response: block("ls") }, block("ls"), undefined],
])("the refused reply in %j is abandoned", async (extra, said, tokens) => {
  const { model, inspection } = await run(user("Bad format.", { interrupt_type: "FormatError", ...extra }));
  expect(outline(model).slice(1)).toEqual([`abandoned model: ${said}`, "harness user: Bad format."]);
  expect([inspection.verdict, model.conformance.warnings, model.trajectories[0].usage?.inputTokens]).toEqual([
    "ok",
    0,
    tokens,
  ]);
});

test.each([
  ["<returncode>2</returncode>\n<output></output>", 2, true],
  ["<returncode>0</returncode>\n<output><returncode>1</returncode></output>", 0, false],
  ["<args>\n['ls']\n</args>\n<returncode>\n1\n</returncode>", 1, true],
  ["The last command <command>ls</command> timed out and has been killed.", undefined, true],
  ["It said <returncode>1</returncode>", undefined, undefined],
])("the output %j has the exit code %s", async (output, exitCode, isError) => {
  const { model } = await run(reply(block("ls")), user(output));
  expect(model.trajectories[0].messages[2].parts).toMatchObject([{ exitCode, isError }]);
});

test("reasoning that is only in its details is read", async () => {
  const { model } = await run({
    ...reply("a"),
    ...answeredWith({ reasoning_details: [{ text: "hm" }, { data: "s" }] }),
  });
  expect(outline(model)[1]).toBe("model: <reasoning hm> | a");
});

test.each([
  [{ role: "assistant", words: "I will add them.", tool_calls }, "unknown-records"],
  [reply("a", { answer: { content: "More." } }), "unknown-records"],
  [user("Bad format.", { interrupt_type: "FormatError", response: "ModelResponse(id='r')" }), "degraded"],
])("content that is not read in %j is reported as %s", async (message, code) => {
  expect((await run(message)).inspection.reasons).toMatchObject([{ code }]);
});

const bare = [
  { role: "system", content: "End with MINI_SWE_AGENT_FINAL_OUTPUT." },
  user("fix it"),
  reply(block("ls")),
  user("<returncode>0</returncode>"),
];
const whole = { messages: bare, trajectory_format: "mini-swe-agent-1" };

test.each([[[whole, whole]], [[bare, bare]], [[...bare, ...bare]]])("joined runs %# are read apart", async (lines) => {
  const readings = await readFiles({ "a.jsonl": lines });
  expect(readings.map(({ model }) => outline(model).slice(3))).toEqual(
    Array(2).fill(["tool: bash gave <returncode>0</returncode>"]),
  );
});

test.each([
  [[{ type: "text", text: "It is done." }], "ok", [undefined]],
  [
    [
      { type: "text", text: "An earlier part." },
      { type: "text", text: "It is done." },
    ],
    "ok",
    [false, undefined],
  ],
  [[{ type: "hologram" }], "partial", [undefined]],
])("Portkey's blocks %j are %s", async (content_blocks, verdict, sent) => {
  const message = { ...reply("It is done."), content_blocks };
  for (const entry of [message, { ...reply("It is done."), ...answeredWith(message) }]) {
    const { model, inspection } = await run(entry);
    expect([inspection.verdict, model.trajectories[0].messages[1].parts.map((part) => part.sent)]).toEqual([
      verdict,
      sent,
    ]);
  }
});
