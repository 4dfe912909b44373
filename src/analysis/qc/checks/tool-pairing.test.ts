import { describe, expect, test } from "vitest";
import { act, answer, ask, FORMATS, judge, judgeFiles, result } from "../../../../test/qc-support.js";

import { toolPairing } from "./tool-pairing.js";

const calling = (...ids) => answer("", { calls: ids.map((id) => ({ id, name: "read", args: { path: id } })) });
const NO_CALL = "A result has no call: the call is missing, or was answered already.";

describe.each(FORMATS)("%s", (format) => {
  test.each([
    ["results in another order", [calling("a", "b"), result("b", "two"), result("a", "one")], []],
    ["a failed call", [act("read", {}, "No such file", true)], []],
    ["an id that recurs", [calling("a"), result("a", "one"), calling("a"), result("a", "two")], []],
    ["no result", [calling("a", "b"), result("a", "one")], [["A call of read has no result.", "b"]]],
    ["no call", [act("read", {}), result("z", "one")], [[NO_CALL, "z"]]],
  ])("%s", async (_, entries, expected) => {
    const { findings } = await judge(toolPairing, format, [ask("Read them"), ...entries, answer("Done.")]);
    expect(findings.map(({ message, quote }) => [message.en, quote])).toEqual(expected);
  });
});

test.each([
  ["final_result", "pass"],
  ["search", "fail"],
])("a message list that ends on a call of %s: %s", async (name, status) => {
  const tool_calls = [{ id: "a", type: "function", function: { name, arguments: "{}" } }];
  const messages = [
    { role: "user", content: "Find it" },
    { role: "assistant", content: null, tool_calls },
  ];
  expect((await judgeFiles(toolPairing, { "run.json": { messages } })).status).toBe(status);
});
