import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { act, answer, ask, FORMATS, judge, judgeFiles } from "../../../test/qc-support.js";
import { sample } from "../../../test/support.js";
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
