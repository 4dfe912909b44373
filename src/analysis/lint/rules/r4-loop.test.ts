import { expect, test } from "vitest";
import { lintSteps, say, use, verdictsOf } from "../../../../test/lint-support.js";

import { loop } from "./r4-loop.js";

const runs = (...results: (string | object | undefined)[]) =>
  results.map((result) => use("sh", { command: "make" }, result));
const thrice = (make: () => unknown) => [make(), make(), make()];
const other = () => use("read", { path: "a" }, "text");
const sleeps = () => thrice(() => use("sh", { command: "sleep 5" }, ""));
const [queued, done] = [{ content: { status: "Queued" } }, { content: { status: "done" } }];
const cycle = (length: number) => thrice(() => Array.from({ length }, (_, n) => use("step", { n }, "ok")).flat());

test.each([
  ["one finding a streak", runs("no", "no", "no", "no"), ["candidate 0,2,4,6"]],
  ["two tries", [...runs("no", "no"), other()], []],
  ["only a duration differs", runs("failed in 1s", "failed in 2s", "failed in 1.5s"), ["candidate 0,2,4"]],
  ["retries that end", runs("no", "no", "no", "yes"), []],
  ["given up", [...runs("no", "no", "no"), other(), ...runs("yes")], ["candidate 0,2,4"]],
  ["one call a turn", thrice(() => [say("again"), ...runs("no").flat()]), []],
  ["the agent talks between", thrice(() => [say("again", "assistant"), ...runs("no").flat()]), ["candidate 1,4,7"]],
  ["a cycle of four", cycle(4), ["candidate 0,2,4,6,8,10,12,14,16,18,20,22"]],
  ["a cycle of five", cycle(5), []],
  ["a waiting state that ends later", [...runs(queued, queued, queued), other(), ...runs(done)], []],
  ["a waiting state that stays", [...runs(queued, queued, queued), other(), ...runs(queued)], ["candidate 0,2,4"]],
  ["a wait that the run gets past", [...sleeps(), other()], []],
  ["a wait to the end", sleeps(), ["candidate 0,2,4"]],
  ["a tool named for waiting", [...thrice(() => use("pollJob", { id: "j" }, "busy")), other()], []],
  ["empty input", [...thrice(() => use("stdin", { chars: "", summary: "look" }, "busy")), other()], []],
  ["declared polling", thrice(() => use("state", {}, "busy")), []],
  ["no results", runs(undefined, undefined, undefined), ["suppressed not_recorded"]],
  ["no arguments", thrice(() => use("sh", {}, "no", { args_unavailable: "hidden" })), ["suppressed not_recorded"]],
  ["too few calls", runs("no", "no"), ["suppressed not_applicable"]],
])("%s", async (_, steps, verdicts) => {
  expect(await verdictsOf(loop, steps, { state: { metadata: { polling: true } } })).toEqual(verdicts);
});

test("describes a cycle", async () => {
  const { findings } = await lintSteps(
    loop,
    thrice(() => [...runs({ status: "error" }).flat(), ...other()]),
  );
  expect(findings.map(({ evidence }) => evidence)).toEqual([
    {
      step_indices: [0, 2, 4, 6, 8, 10],
      tool: "sh",
      repeats: 3,
      result_class: "error",
      poll: false,
      cycle: ["sh", "read"],
    },
  ]);
});
