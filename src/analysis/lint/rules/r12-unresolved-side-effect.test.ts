import { expect, test } from "vitest";
import { lintModel, say, use, verdictsOf } from "../../../../test/lint-support.js";
import { readOne } from "../../../../test/support.js";
import { unresolvedSideEffect as rule } from "./r12-unresolved-side-effect.js";

const write = { metadata: { side_effecting: true } };
const tools = { pay: write, mail: write, sh: write };
const failed = { status: "error" };

test.each([
  ["a failed last write", [use("pay", {}, failed), say("Paid.", "assistant")], ["candidate 0,1"]],
  ["a write with no result", [use("pay", {}), use("read", {}, "x")], ["candidate 0"]],
  ["another declared write after it", [use("pay", {}, failed), use("mail", {}, "sent")], ["candidate 0,1"]],
  ["a retry", [use("pay", {}, failed), use("pay", {}, "paid")], []],
  ["a failed read", [use("read", {}, failed)], []],
  ["a failed command", [use("sh", { command: "make test" }, failed)], []],
])("%s", async (_, steps, expected) => {
  expect(await verdictsOf(rule, steps, tools)).toEqual(expected);
});

test.each([
  ["stands alone", [], 1],
  ["is worked around", [use("write", {}, "done")], 0],
  ["is followed only by a read", [use("read", {}, "text")], 1],
])("a failed built-in edit that %s", async (_, later, count) => {
  const steps = [use("edit", {}, failed), later].flat(2);
  const { model } = await readOne({ "trace.json": { run_id: "run", steps } }, { source: "native" });
  const capabilities = { ...model.capabilities, tools: { writes: ["edit", "write"], reads: ["read"] } };
  expect(lintModel({ ...model, capabilities }, rule).findings).toHaveLength(count);
});
