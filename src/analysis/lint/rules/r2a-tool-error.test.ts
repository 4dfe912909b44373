import { expect, test } from "vitest";
import { lintModel, say, use, verdictsOf } from "../../../../test/lint-support.js";
import { readOne } from "../../../../test/support.js";
import { toolError as rule } from "./r2a-tool-error.js";

const tools = {
  pay: { metadata: { side_effecting: true } },
  ship: { metadata: { side_effecting: true, failure_when: { pointer: "/sent", equals: false } } },
};
const get = (content, fields = {}) => use("get_stock", {}, { content, ...fields });
const run = (command, content, fields = {}) => use("sh", { command }, { content, ...fields });
const [event, candidate, failed] = [["hard_event 1"], ["candidate 1"], { status: "error" }];

test.each([
  ["an error status", get("x", failed), event],
  ["a declared failure", use("ship", {}, '{"sent":false}'), event],
  ["a declared success", use("ship", {}, '{"sent":true,"status":"failed"}'), []],
  ["a missing declared field", use("ship", {}, "{}"), ["suppressed not_recorded"]],
  ["a write with no status", use("pay", {}, { content: "queued" }), ["suppressed needs_contract"]],
  ["a write that reports an error", use("pay", {}, { content: "Error: no funds" }), candidate],
  ["a failing status in a success", get({ status: "ERROR" }, { status: "ok" }), candidate],
  ["a failed item", get({ jobs: [{ status: "failed" }] }), []],
  ["an exit code in the content", run("make", { exit_code: 2 }), candidate],
  ["an error line in a success", get("Error: x", { status: "ok" }), []],
  ["a report in Chinese", get("查询失败：超时"), candidate],
  ["a count of no failures in Chinese", get("失败：0"), []],
  ["a report that ends a long output", run("make", `${"ok\n".repeat(2000)}make: *** stop`), candidate],
  ["source code", get("try:\n  raise ValueError('x')\nerror = 1\nError handling"), []],
  ["an empty list", get([]), candidate],
  ["a blank lookup", get(""), candidate],
  ["a blank acknowledgement", use("think", {}, { content: "" }), []],
  ["a silent command", run("mkdir a", ""), []],
  ["a search with no match", run("cd a && grep 'x|y' b", { exit_code: 1, output: "" }, failed), []],
  ["a failure ahead of a search", run("cd a && grep x b", { exit_code: 1, output: "no a" }, failed), event],
  ["a broken search", run("grep x b", { exit_code: 2 }, failed), event],
  ["a Ctrl-C", run("C-c", "Traceback (most recent call last):"), []],
  ["no results", say("Hello"), ["suppressed not_applicable"]],
])("%s", async (_, steps, expected) => {
  expect(await verdictsOf(rule, [steps], tools)).toEqual(expected);
});

test("a failure whose call is not in the log is told under the name that its result gives", async () => {
  const failure = { role: "tool", tool_call_id: "gone", name: "weigh", content: "Error: no scale" };
  const messages = [{ role: "user", content: "Weigh it." }, failure, { role: "assistant", content: "I cannot." }];
  const { model } = await readOne({ "chat.json": { messages } }, { source: "openai" });
  expect(lintModel(model, rule).findings).toMatchObject([
    { summary: expect.stringMatching(/^'weigh' /), summaryZh: expect.stringMatching(/^“weigh”/) },
  ]);
});
