import { expect, test } from "vitest";
import { say } from "../../../../test/lint-support.js";
import { readOne } from "../../../../test/support.js";
import { Run } from "../../../model/run/run.js";
import { Activity } from "../../actions/activity.js";
import { assignmentOf } from "./assignment.js";

test.each([
  ["The slugs library in /home/dev/slugs crashes. Fix it.", true],
  ["Fix the crash in github.com/acme/slugs.", true],
  ["Fix https://github.com/acme/slugs/issues/3", false],
  ["Fix the crash in the slugs project.", false],
  ["Fix the bug in /app/login.", false],
])("in a home folder, %s is a benchmark's task: %s", async (prompt, isBenchmark) => {
  const { model } = await readOne({ "trace.json": { run_id: "run", steps: [say(prompt)] } }, { source: "native" });
  model.sessions[0].cwd = "/home/dev/slugs";
  expect(assignmentOf(new Activity(new Run(model)))?.isBenchmark).toBe(isBenchmark);
});
