// The gate and the linter must agree on what a repeat is.
import { expect, test } from "vitest";
import { lintModel } from "../../../test/lint-support.js";
import { act, answer, ask, judgeFiles, raw, recordsIn } from "../../../test/qc-support.js";
import { readOne } from "../../../test/support.js";
import { loop } from "../../analysis/lint/rules/r4-loop.js";
import { repeatedCalls } from "../../analysis/qc/checks/repeated-calls.js";

const four = (make) => [0, 1, 2, 3].flatMap(make);
const bash = (command, output = "same", failed = false) => act("Bash", { command }, output, failed);
const script = (code, output = "") => act("exec", code, output);
const poll = 'text((await tools.write_stdin({"session_id": 12, "chars": ""})).output);';

function screenshot(index) {
  const [call, { id }] = act("screenshot", {});
  const content = [{ type: "image", source: { type: "base64", media_type: "image/png", data: `AAA${index}` } }];
  const message = { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] };
  return [call, raw({ type: "user", message })];
}

test.each([
  ["one call with one result", four(() => bash("ls")), "warn", 1],
  ["a picture each time", four(screenshot), "pass", 0],
  ["a prompt before each", four(() => [ask("Again."), ...bash("ls")]), "pass", 0],
  ["a command before each", four(() => [ask("<command-name>/status</command-name>"), ...bash("ls")]), "pass", 0],
  ["a sleep that the run gets past", [...four(() => bash("sleep 5")), ...bash("ls")], "pass", 0],
  ["a sleep that ends the run", four(() => bash("sleep 5")), "warn", 1],
  ["a look that shows news at last", [...four(() => bash("tail log")), ...bash("tail log", "built")], "pass", 0],
  ["a script that only polls", [...four(() => script(poll)), ...bash("ls")], "pass", 0],
  ["a script that types", [...four(() => script(poll.replace('""', '"y"'))), ...bash("ls")], "warn", 1],
  ["a script that does more", [...four(() => script(`${poll} tools.reboot();`)), ...bash("ls")], "warn", 1],
  [
    "failures until a success, which are no loop",
    [...four(() => bash("make", "no", true)), ...bash("make")],
    "warn",
    0,
  ],
])("%s", async (_, entries, status, loops) => {
  const files = { "run.jsonl": recordsIn("claude-code", [ask("Build it."), entries, answer("Done.")]) };
  const { model } = await readOne(files);
  expect([(await judgeFiles(repeatedCalls, files)).status, lintModel(model, loop).findings.length]).toEqual([
    status,
    loops,
  ]);
});
