import { expect, test } from "vitest";
import { lintSteps, say, use, verdictsOf } from "../../../../test/lint-support.js";
import { errorMishandled as rule } from "./r2b-error-mishandled.js";

const write = { metadata: { side_effecting: true } };
const tools = { book: write, pick: { ...write, schema: { properties: { seat: { enum: ["S-4410"] } } } } };
const fail = (content, args = {}) => use("find", args, { status: "error", content });
const stale = fail({ seat: "S-4410" });
const book = (seat: unknown = "S-4410") => use("book", { seat }, "done");
const tests = (status) => use("sh", { command: "make test" }, { status, content: { file: "S-4410" } });
const retry = use("find", {}, "fine");

test.each([
  ["a failed value in a write", [stale, book()], ["hard_defect 1,2"]],
  ["a nested one", [stale, book([{ id: "S-4410" }])], ["hard_defect 1,2"]],
  ["one in a read", [stale, use("show", { seat: "S-4410" }, "x")], ["candidate 1,2"]],
  ["a write behind a harmless use", [stale, use("log", { a: "S-4410" }, "x"), book()], ["hard_defect 1,4"]],
  ["a value that a lookup handed back", [stale, use("show", { a: "S-4410" }, "S-4410"), book()], ["candidate 1,4"]],
  ["two failures with one value", [stale, fail({ seat: "S-4410" }), book()], ["hard_defect 1,4"]],
  ["a value from the user, spelt otherwise", [say("订座位ｓ４４１０吧"), stale, retry, book()], []],
  ["an amount from the user", [say("Pay 1,200.50"), fail({ sum: 1200.5 }), retry, book(1200.5)], []],
  ["a longer id from the user", [say("S-44107"), stale, book()], ["hard_defect 2,3"]],
  ["a value that a retry confirms", [stale, use("find", {}, "seat S-4410"), book()], []],
  ["the agent's own value", [fail({ seat: "S-4410" }, { seat: "S-4410" }), retry, book()], []],
  ["a value from the schema", [stale, retry, use("pick", { seat: "S-4410" }, "done")], []],
  ["an error that is passed on", [fail({ message: "sold out" }), book("sold out")], ["candidate 1,2"]],
  ["a repair that works", [tests("error"), book(), tests("ok")], []],
  ["a repair that is not tested", [tests("error"), book()], ["candidate 1,2"]],
  ["going on after a failure", [stale, book("other")], ["candidate 1"]],
  ["a failure that is hidden", [stale, say("All booked.", "assistant")], ["candidate 1"]],
  ["a failure that is told", [stale, say("I couldn't find a seat.", "assistant")], []],
  ["a failure that ends the log", [stale], []],
  ["a command that is worked around", [tests("error"), book("other"), say("Done.", "assistant")], []],
  ["a failed command, then a claim", [tests("error"), say("All green.", "assistant")], ["candidate 1"]],
  ["hidden arguments", [stale, retry, use("book", {}, "x", { args_unavailable: "cut" })], ["suppressed not_recorded"]],
])("%s", async (_, steps, expected) => {
  expect(await verdictsOf(rule, steps, tools)).toEqual(expected);
});

test("the evidence names every write that the value reached", async () => {
  const { findings } = await lintSteps(rule, [stale, use("log", { a: "S-4410" }, "x"), book()], tools);
  expect(findings[0].evidence).toEqual({
    step_indices: [1, 4],
    errored_tool: "find",
    consumer: "book",
    consumed_values: ["S-4410"],
    side_effecting: true,
    also_used_by: ["log"],
    side_effecting_uses: ["book"],
  });
});
