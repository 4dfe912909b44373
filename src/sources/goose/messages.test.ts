import { describe, expect, test } from "vitest";
import { databaseWith, modelsOf, outline, readFiles, readOne } from "../../../test/support.js";

const words = (text) => ({ type: "text", text });

describe("a log", () => {
  const message = (role, ...content) => ({ role, created: 1780000000, content });
  const request = (type = "toolRequest") => ({
    type,
    id: "c",
    toolCall: { status: "success", value: { name: "shell", arguments: {} } },
  });

  /** It opens with a prompt. `told` is what follows that. */
  async function read(...messages) {
    const header = { working_dir: "/srv", description: "Ports", message_count: messages.length + 1 };
    const { model } = await readOne({ "a.jsonl": [header, message("user", words("go")), ...messages] });
    return { model, messages: model.trajectories[0].messages, told: outline(model).slice(1) };
  }

  test("redacted reasoning stands apart from the reasoning before it", async () => {
    const blocks = [
      { type: "thinking", thinking: "Hm." },
      { type: "redactedThinking", data: "s" },
    ];
    const { parts } = (await read(message("assistant", ...blocks))).messages[1];
    expect(parts.map(({ content, signature }) => [content, signature])).toEqual([
      ["Hm.", undefined],
      ["", "s"],
    ]);
  });

  test("a result whose content moved to another key is drift", async () => {
    const toolResult = { status: "success", value: { items: [words("ok")] } };
    const { model } = await read(
      message("assistant", request()),
      message("user", { type: "toolResponse", id: "c", toolResult }),
    );
    expect(model.ledger.unknownTypes).toMatchObject([{ level: "field", type: "items" }]);
  });

  test("joined logs are sessions of their own, and one that opens with a reply is a fragment", async () => {
    const header = { description: "Ports", message_count: 1 };
    const readings = await readFiles({
      "a.jsonl": [header, message("user", words("go")), header, message("assistant", words("a"))],
    });
    expect(readings.map(({ inspection, model }) => [inspection.verdict, ...outline(model)])).toEqual([
      ["ok", "human: go"],
      ["partial", "model: a"],
    ]);
  });

  test.each([
    [
      { type: "image", mimeType: "image/png", data: "AAAA" },
      { partType: "image", mediaType: "image/png", byteSize: 3 },
    ],
    [
      { type: "document", mimeType: "application/pdf", data: "AAAA" },
      { partType: "file", byteSize: 3 },
    ],
    [
      { type: "reasoning", text: "Hm." },
      { partType: "reasoning", content: "Hm." },
    ],
    [
      { type: "redactedThinking", data: "sealed" },
      { partType: "reasoning", content: "", signature: "sealed" },
    ],
    [request("frontendToolRequest"), { partType: "tool_use", callId: "c", toolName: "shell" }],
    [
      { type: "toolRequest", id: "c", toolCall: { status: "error", error: "Not JSON." } },
      { partType: "tool_use", callId: "c", toolName: undefined, malformed: true },
    ],
  ])("the block %j", async (block, part) => {
    expect((await read(message("assistant", block))).messages[1].parts).toMatchObject([part]);
  });

  const value = (content, isError) => ({ status: "success", value: { content, isError } });
  const DECLINED = "The user has declined to run this tool.";

  test.each([
    [{ status: "error", error: "No such tool." }, "failed No such tool."],
    [value([words("no rule")], true), "failed no rule"],
    [value([words(DECLINED)], true), `refused ${DECLINED}`],
    [value([{ type: "resource", resource: { uri: "file:///a.txt", text: "A" } }]), "gave A"],
    [value([words("A"), { type: "resource", resource: { uri: "file:///a.pdf", blob: "AAAA" } }]), "gave A | <file>"],
  ])("the result %j", async (toolResult, expected) => {
    const { told } = await read(
      message("assistant", request()),
      message("user", { type: "toolResponse", id: "c", toolResult }),
    );
    expect(told).toEqual(["model: shell({})", `tool: shell ${expected}`]);
  });

  test("neither a provider's failure nor hidden context is spoken", async () => {
    const { told } = await read(
      { ...message("user", words("It is Monday.")), metadata: { userVisible: false, turnContext: true } },
      message("assistant", { type: "error", kind: "other", message: "No quota." }),
    );
    expect(told).toEqual(["harness user: It is Monday.", "error: No quota."]);
  });

  test.each([
    ...["toolConfirmationRequest", "actionRequired", "systemNotification", "conversationCompacted"].map((type) => [
      message("assistant", { type }),
      "noise",
    ]),
    [{ role: "user", created: 1780000000 }, "damaged"],
    [message("oracle", words("a")), "unknown"],
    [message("user", { type: "telepathy" }), "unknown"],
  ])("%j is counted as %s", async (record, fate) => expect((await read(record)).model.ledger[fate]).toBe(1));
});

describe("a store", () => {
  const said = (session, id, role, text, metadata = {}) =>
    `INSERT INTO messages VALUES (NULL, '${session}', '${id}', '${role}', '${JSON.stringify([words(text)])}',
      '${JSON.stringify(metadata)}', 1780000000);`;
  const read = (...statements) =>
    readFiles({
      "sessions.db": databaseWith(`
        CREATE TABLE sessions (id TEXT, session_type TEXT, working_dir TEXT, accumulated_input_tokens INTEGER);
        CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, message_id TEXT, role TEXT, content_json TEXT,
          metadata_json TEXT, created_timestamp INTEGER);
        ${statements.join("\n")}`),
    });
  const session = (id, type = "user") => `INSERT INTO sessions VALUES ('${id}', '${type}', '/srv', 70);`;

  test("without a ledger, usage is the session's total", async () => {
    const [{ model }] = await read(session("a"), said("a", "m1", "assistant", "ok"));
    expect(model.trajectories[0].usage).toEqual({ inputTokens: 70, incomplete: true });
  });

  test("a call in the ledger that no reply has is a side call", async () => {
    const [{ model }] = await read(
      session("a"),
      said("a", "m1", "assistant", "ok", { usage: { inputTokens: 30, outputTokens: 5 } }),
      "CREATE TABLE usage_ledger (session_id TEXT, model TEXT, input_tokens INTEGER, output_tokens INTEGER);",
      "INSERT INTO usage_ledger VALUES ('a', 'small', 8, 1), ('a', 'big', 30, 5);",
    );
    expect(model.trajectories[0]).toMatchObject({
      messages: [{ model: "big" }],
      sideCalls: [{ purpose: "remainder", model: "small" }],
      usage: { inputTokens: 38, outputTokens: 6 },
    });
  });

  test("a fork is known by the ids of its copies", async () => {
    const prompts = [said("a", "m1", "user", "go"), said("b", "m1", "user", "go"), said("b", "m2", "user", "more")];
    const [, fork] = modelsOf(await read(session("a"), session("b"), ...prompts));
    expect([outline(fork), fork.sessions[0].lifecycle]).toEqual([["inherited human: go", "human: more"], "forked"]);
  });

  test("a subagent without its parent, and messages without their session, are still read", async () => {
    const readings = await read(
      session("a", "sub_agent"),
      said("a", "m1", "user", "look"),
      said("b", "m2", "user", "go"),
    );
    expect(readings.map(({ model, inspection }) => [outline(model), inspection.verdict])).toEqual([
      [["task: look"], "ok"],
      [["human: go"], "partial"],
    ]);
  });
});
