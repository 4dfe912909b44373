import { expect, test } from "vitest";
import { envelopeKeys, keysBy, messageKeys } from "./known-keys.js";

const BLOCK = keysBy("type", { call: messageKeys({ needs: ["input"], known: ["type", "id", "name"] }) });
const MESSAGE = messageKeys({ needs: ["content"], known: ["role", "notice"], inside: { content: BLOCK } });
const RECORD = envelopeKeys({ needs: ["message"], inside: { message: MESSAGE } });

const call = (fields) => ({
  message: { content: [{ type: "text" }, { type: "call", id: "c1", name: "ls", ...fields }] },
});
const message = (fields) => ({ message: { role: "user", content: "Hello.", ...fields } });

test.each([
  ["arguments", call({ values: { page: 2 } }), "values"],
  ["arguments of one word", call({ input: null, line: "ls" }), "line"],
  ["arguments beside empty ones", call({ input: {}, parameters: { path: "a" } }), "parameters"],
  ["the key with text, among others", call({ trace: "t1", values: { note: "read it again" } }), "values"],
  ["three words", message({ aside: "see the log" }), "aside"],
  ["a short sentence", message({ aside: "Done." }), "aside"],
  ["Chinese", message({ aside: "请再看一遍日志" }), "aside"],
  ["blocks", message({ extra: [{ type: "text", text: "ok" }] }), "extra"],
  ["calls", message({ invoked: [{ name: "ls", arguments: "{}" }] }), "invoked"],
  ["a whole message", { id: "r1", body: message({}).message }, "body"],
])("finds %s under an unknown key", (_, record, key) => {
  expect(RECORD(record)).toBe(key);
});

test.each([
  ["a flag and a number on a call without arguments", call({ cached: true, index: 3, spare: null, tags: [] })],
  ["an id on a whole call", call({ input: {}, trace: "t1", caller: { type: "direct" } })],
  ["names, however long", message({ agent_name: "The night shift bot", displayTitle: "夜班值守机器人" })],
  [
    "times and versions",
    message({ seen: "Tue, 03 Mar 2026 10:00:00 GMT", build: "2.1.0 (beta)", usage: { output: 3 } }),
  ],
  ["text under a known key", message({ notice: "The model was changed." })],
  ["text around a message", { ...message({}), commit: "Fix the total of the cart." }],
  ["a kind that is not declared", { message: { content: [{ type: "poll", question: "Which one is it?" }] } }],
])("passes %s", (_, record) => {
  expect(RECORD(record)).toBeUndefined();
});
