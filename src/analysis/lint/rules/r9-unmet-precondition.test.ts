import { expect, test } from "vitest";
import { lintModel, say, use, verdictsOf } from "../../../../test/lint-support.js";
import { readOne } from "../../../../test/support.js";
import { unmetPrecondition as rule } from "./r9-unmet-precondition.js";

const tools = {
  wipe: { metadata: { requires: [{ tool: "save", same: ["disk"] }] } },
  leave: { metadata: { requires: [{ tool: "save", succeeded: false }] } },
};
const save = (disk, status = "ok") => use("save", { disk }, { status, content: "x" });
const wipe = (disk) => use("wipe", { disk }, "gone");
const hidden = () => use("save", {}, "x", { args_unavailable: "cut" });
const [started, returned] = save("a");

test.each([
  ["a met requirement", [save("A "), wipe("a")], []],
  ["a number and its text", [save(7), wipe("7")], []],
  ["no earlier call", [say("Go"), wipe("a")], ["hard_defect 1"]],
  ["another entity", [save("b"), wipe("a")], ["hard_defect 2"]],
  ["a later failure", [save("a"), save("a", "error"), wipe("a")], ["hard_defect 3,4"]],
  ["a retry", [save("a", "error"), save("a"), wipe("a")], []],
  ["a call that is still running", [started, wipe("a"), returned], ["hard_defect 1"]],
  ["any outcome", [save("a", "error"), use("leave", {})], []],
  ["an unknown outcome", [save("a", "unknown"), wipe("a")], ["suppressed needs_contract"]],
  ["a missing argument", [save("a"), use("wipe", {})], ["suppressed not_recorded"]],
  ["hidden arguments", [hidden(), wipe("a")], ["suppressed not_recorded"]],
  ["hidden arguments, then known ones", [hidden(), save("a"), wipe("a")], []],
])("%s", async (_, steps, expected) => {
  expect(await verdictsOf(rule, steps, tools)).toEqual(expected);
});

test("a delegated task may rest on a call that its parent made", async () => {
  const steps = [say("Wipe disk a."), ...wipe("a")];
  const { model } = await readOne({ "trace.json": { run_id: "run", steps } }, { source: "native" });
  model.trajectories[0].messages[0].purpose = "task";
  const { findings, suppressions } = lintModel(model, rule, tools);
  expect([findings, suppressions.map(({ gap }) => gap)]).toEqual([[], ["not_recorded"]]);
});
