import { expect, test } from "vitest";
import { lintModel, lintSteps, say, use, verdictsOf } from "../../../../test/lint-support.js";
import { readOne } from "../../../../test/support.js";
import { duplicateSideEffect } from "./r8-duplicate-side-effect.js";

const writes = { metadata: { side_effecting: true } };
const TOOLS = {
  pay: writes,
  sh: writes,
  edit: writes,
  read: {},
  put: { metadata: { side_effecting: true, idempotent: true } },
};
const pay = (result: string | object = "paid") => use("pay", { euros: 5 }, result);
const sh = (command = "make test") => use("sh", { command }, "ok");
const edit = () => use("edit", {}, "ok");
const hidden = () => use("pay", {}, "paid", { args_unavailable: "hidden" });

test.each([
  ["each repeat cites the one before", [pay(), pay(), pay()], ["hard_event 0,2", "hard_event 2,4"]],
  ["a payment after another write", [pay(), edit(), pay()], ["hard_event 0,4"]],
  ["an unknown outcome", [pay({ content: "sent" }), pay()], ["candidate 0,2"]],
  ["a retry", [pay({ status: "error" }), pay()], []],
  ["idempotent", [use("put", {}, "ok"), use("put", {}, "ok")], []],
  ["a command after a write", [sh(), edit(), sh()], []],
  ["a command after another", [sh(), sh("touch a"), sh()], []],
  ["a command after a read", [sh(), use("read", {}, "x"), sh()], ["hard_event 0,4"]],
  ["a wait", [sh("sleep 5"), sh("sleep 5")], []],
  ["no arguments", [hidden(), hidden()], ["suppressed not_recorded"]],
  ["one call", [say("pay"), pay()], ["suppressed not_applicable"]],
])("%s", async (_, steps, verdicts) => expect(await verdictsOf(duplicateSideEffect, steps, TOOLS)).toEqual(verdicts));

test("gives the first outcome", async () => {
  const { findings } = await lintSteps(duplicateSideEffect, [pay(), pay()], TOOLS);
  expect(findings.map(({ evidence }) => evidence)).toEqual([
    { step_indices: [0, 2], tool: "pay", first_outcome: "success" },
  ]);
});

test.each([
  ["a plain double", [pay(), pay()], ["candidate"]],
  ["an unknown outcome", [pay({ content: "rejected" }), pay()], []],
  ["a repeat that fails", [pay(), pay({ status: "error" })], []],
  ["a write between", [pay(), edit(), pay()], []],
  ["a prompt between", [pay(), say("again"), pay()], []],
])("a write known from the catalogue: %s", async (_, steps, tiers) => {
  const { model } = await readOne({ "t.json": { steps: steps.flat() } }, { source: "native" });
  const capabilities = { ...model.capabilities, tools: { writes: ["pay", "edit"] } };
  expect(lintModel({ ...model, capabilities }, duplicateSideEffect).findings.map(({ tier }) => tier)).toEqual(tiers);
});
