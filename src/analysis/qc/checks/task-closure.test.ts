import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { act, answer, ask, FORMATS, judge, judgeFiles } from "../../../../test/qc-support.js";
import { sample } from "../../../../test/support.js";
import { taskClosure } from "./task-closure.js";

describe.each(FORMATS)("task-closure in %s", (format) => {
  const run = (entries, settings = {}) => judge(taskClosure, format, entries, settings);

  it.each([
    ["closing text", [act("read", {}), answer("Fixed.")], undefined],
    ["a result", [act("read", {})], "The run ends at a tool call, with no closing text after it"],
    [
      "a command that only says submit",
      [act("run", { command: "cat submit.py" })],
      "The run ends at a tool call, with no closing text after it",
    ],
    ["a prompt", [answer("Fixed."), ask("And the docs?")], "The run ends without a reply to its last prompt"],
    ["a token limit", [answer("The cause is", { stop: "limit" })], "The run was stopped by a limit"],
  ])("judges a run that ends with %s", async (_, entries, fault) => {
    expect((await run([ask("Fix it"), entries])).findings[0]?.message.en.split(".")[0]).toBe(fault);
  });
});

it.each([
  "mini-swe-agent/fix-slug.traj.json",
  "mini-swe-agent/inline.traj.json",
  "swe-agent/function-calling.traj",
  "trae-agent/trajectory.json",
])("takes the submission in %s as its closure", async (name) => {
  expect((await judgeFiles(taskClosure, { [name]: readFileSync(sample(name)) })).findings).toEqual([]);
});

const APPLIED = "> Applied edit to a.py  ";
const UNAPPLIED = "An edit of the last reply was not applied";
const editOf = (path) => `${path}\n\`\`\`\n<<<<<<< SEARCH\nx\n=======\ny\n>>>>>>> REPLACE\n\`\`\`\n`;

it.each([
  ["an applied edit", "", APPLIED, undefined],
  [
    "an applied edit and a declined command",
    "",
    `${APPLIED}\n> ls  \n> Run shell command? (Y)es/(N)o [Yes]: n  `,
    undefined,
  ],
  ["one of two edits applied", editOf("b.py"), APPLIED, UNAPPLIED],
  ["a failed edit", "Done.\n", "> The LLM did not conform to the edit format.  ", UNAPPLIED],
  ["an edit that was never tried", "Done.\n", "> Add file to the chat? (Y)es/(N)o [Yes]: y  ", UNAPPLIED],
  ["a skipped edit", "", "> Skipping edits to a.py  ", "The run ends at a tool call, with no closing text after it"],
  [
    "a prompt after an applied edit",
    "",
    `${APPLIED}\n\n#### More  `,
    "The run ends without a reply to its last prompt",
  ],
])("judges an agent that stops after edits, and ends with %s", async (_, more, output, fault) => {
  const start = "# aider chat started at 2025-03-02 09:00:00\n\n> Aider v0.86.2  \n\n#### Fix it  \n\n";
  const chat = `${start}${editOf("a.py")}\n${more}\n> Tokens: 9 sent, 5 received.  \n${output}\n`;
  expect((await judgeFiles(taskClosure, { "a.md": chat })).findings[0]?.message.en.split(".")[0]).toBe(fault);
});
