import { expect, test } from "vitest";
import { lintModel, lintSteps, say, use, verdictsOf } from "../../../../test/lint-support.js";
import { readOne } from "../../../../test/support.js";
import { redundantCall } from "./r5-redundant-call.js";

const TOOLS = { read: {}, write: { metadata: { side_effecting: true } }, state: { metadata: { polling: true } } };
const read = (path: string, result: string | object = "text") => use("read", { path }, result);
const write = () => use("write", {}, "ok");
const twice = (make: () => unknown) => [make(), read("b"), make()];

test.each([
  ["adjacent", [read("a"), read("a")], []],
  ["a new result", [read("a"), read("b"), read("a", "new")], []],
  ["the latest equal call counts", [read("a"), write(), read("a"), read("b"), read("a")], ["candidate 4,8"]],
  ["a prompt between", [read("a"), read("b"), say("look again"), read("a")], []],
  ["a retry", twice(() => read("a", { status: "error" })), []],
  ["a waiting state", twice(() => read("a", { content: { state: "running" } })), []],
  ["declared polling", twice(() => use("state", {}, "busy")), []],
  ["a repeated write", twice(write), []],
  ["a loop", ["a", "b", "a", "b", "a", "b"].map((path) => read(path)), []],
  ["an undeclared tool between", [read("a"), use("edit", {}, "ok"), read("a")], ["suppressed needs_contract"]],
  ["no results", twice(() => use("read", { path: "a" })), ["suppressed not_recorded"]],
  ["no arguments", twice(() => use("read", {}, "x", { args_unavailable: "hidden" })), ["suppressed not_recorded"]],
  ["one call", [read("a")], ["suppressed not_applicable"]],
])("%s", async (_, steps, verdicts) => expect(await verdictsOf(redundantCall, steps, TOOLS)).toEqual(verdicts));

test("names the tool", async () => {
  const { findings } = await lintSteps(
    redundantCall,
    twice(() => read("a")),
    TOOLS,
  );
  expect(findings.map(({ evidence }) => evidence)).toEqual([
    { step_indices: [0, 4], tool: "read", undeclared_between: [] },
  ]);
});

test("a read after a compaction is needed", async () => {
  const { model } = await readOne({ "t.json": { steps: twice(() => read("a")).flat() } }, { source: "native" });
  const count = (atSeq: number) => {
    const trajectories = model.trajectories.map((thread) => ({
      ...thread,
      compactionRecords: [{ id: "k", atSeq, loc: thread.loc }],
    }));
    return lintModel({ ...model, trajectories }, redundantCall, TOOLS).findings.length;
  };
  expect([count(0), count(2)]).toEqual([1, 0]);
});
